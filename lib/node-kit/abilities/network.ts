import type { Socket } from 'node:net';
import type { Readable } from 'node:stream';
import type { Headers, HeadersInit } from 'undici';
import type { ConnectionValues } from '../define-connection';
import type { Chunks } from './files';

export interface Network {
  /** Sends HTTP. Given a connection's name, its requests carry that credential; given none, they carry none. */
  connect(connection: string): Promise<ConnectedOutbound>;
  /** A client for the database or mail server that a connection leads to. */
  signIn<Client>(type: ServerSignIn<Client>, connection: string, signal: AbortSignal): Promise<Client>;
}

/** A step's network, whose requests keep the pace of their node and their connection. */
export interface PacedNetwork extends Network {
  /** Returns when the next request is due. `sendRequest` sees to that itself. Call it before any deadline is set. */
  keepPace(connection: string): Promise<void>;
}

/** How one item's requests fit in with the others of its step. */
export interface Traffic {
  /** Sends when the pace allows, and learns from the answer how the service copes. */
  send<Answer extends { status: number }>(host: string, request: () => Promise<Answer>): Promise<Answer>;
  /**
   * If sending side by side may be what caused this answer, slows the step down, and resolves to true when the
   * request is to go again. `seconds` is the wait that the service asked for.
   */
  backOff(refusal: { host: string; status: number; seconds: number | undefined }): Promise<boolean>;
  /** Only a few large answers are read at once. Resolves to the function that gives the room back. */
  roomForLargeAnswer(): Promise<() => void>;
  /** Returns when the process has room for what that many bytes become once they are parsed. */
  roomToParse(bytes: number): Promise<void>;
}

/** The one way by which Flowgrid sends HTTP to an address that a user chose. */
export type Outbound = (url: URL, init: OutboundInit) => Promise<Reply>;

/** The way out through a connection. One to a service says where that service's API is. */
export type ConnectedOutbound = Outbound & { baseUrl?: string; traffic?: Traffic };

export interface Reply {
  /** Where it came from, after redirects. */
  url: URL;
  status: number;
  statusText: string;
  headers: Headers;
  /** Unpacked. Read it to its end, or destroy it. */
  body: Readable;
}

export interface OutboundInit {
  method?: string;
  headers?: HeadersInit;
  body?: string | Uint8Array | URLSearchParams | StreamedBody;
  signal?: AbortSignal;
  redirect?: 'follow' | 'manual';
  maxRedirects?: number;
  anyCertificate?: boolean;
  /** Whether an address or a body holds a secret that may not go to another origin. */
  holdsSecret?(text: string): boolean;
}

/** A body that is never in memory whole. It is read anew for each redirect and retry. */
export class StreamedBody implements Chunks {
  readonly size: number;
  readonly #open: () => Chunks;

  constructor(size: number, open: () => Chunks) {
    this.size = size;
    this.#open = open;
  }

  [Symbol.asyncIterator](): AsyncIterator<Uint8Array> {
    return this.#open()[Symbol.asyncIterator]();
  }
}

/** A request that Flowgrid would not send. The message is whole, and safe to show. */
export class RequestRefused extends Error {
  override readonly name = 'RequestRefused';
}

/** The guarded way to the network for protocols other than HTTP. The signal bears only on the wait for the socket to open. */
export type Dial = (host: string, port: number, signal: AbortSignal) => Promise<Socket>;

/** What a folder's own code is handed, for what a connection type's data cannot say. */
export interface ConnectionAccess {
  /** Every field, the secret ones too. */
  values: ConnectionValues;
  /** Signs a request, and sends it to the connection's hosts alone. */
  send: ConnectedOutbound;
  dial: Dial;
  /** The host name by which Flowgrid introduces itself to a server. */
  ownHost: string;
  /** What comes back is masked anyway; text that is to be cut needs it first. */
  mask(text: string): string;
  /** The deadline, which must be heeded. */
  signal: AbortSignal;
}

/** Resolves to a sentence on what worked, or throws an error whose message says what did not. It changes nothing. */
export type ConnectionTest = (access: ConnectionAccess) => Promise<string>;

/** For `signIn`: makes a client for a server that does not speak HTTP. The client does not give the password away. */
export interface ServerSignIn<Client> {
  /** The type of connection that it takes. */
  id: string;
  open(access: ConnectionAccess): Promise<Client>;
}
