import { createHash, generateKeyPairSync, randomBytes, sign } from 'node:crypto';
import { base32 } from '@better-auth/utils/base32';
import { createOTP } from '@better-auth/utils/otp';
import { isoCBOR } from '@simplewebauthn/server/helpers';
import { PASSKEY_HEADER } from '@/lib/base/terms/headers';

const [PRESENT, VERIFIED, HAS_CREDENTIAL] = [0x01, 0x04, 0x40];

const sha256 = (data) => createHash('sha256').update(data).digest();
const encode = (data) => Buffer.from(data).toString('base64url');

/** A device with one passkey. Like those that sync, it counts no signatures. */
export function newAuthenticator(site = 'http://localhost:3000') {
  const { publicKey, privateKey } = generateKeyPairSync('ec', { namedCurve: 'P-256' });
  const rawId = randomBytes(16);
  const credential = { id: encode(rawId), rawId: encode(rawId), type: 'public-key' };
  const dataWith = (flags) =>
    Buffer.concat([sha256(new URL(site).hostname), Buffer.from([flags, 0, 0, 0, 0])]);

  function create({ challenge }) {
    const { x, y } = publicKey.export({ format: 'jwk' });
    const point = [x, y].map((part) => new Uint8Array(Buffer.from(part, 'base64url')));
    const coseKey = isoCBOR.encode(
      new Map([
        [1, 2],
        [3, -7],
        [-1, 1],
        [-2, point[0]],
        [-3, point[1]],
      ]),
    );
    const head = [
      dataWith(PRESENT | VERIFIED | HAS_CREDENTIAL),
      Buffer.alloc(16),
      Buffer.from([0, rawId.length]),
    ];
    const authData = new Uint8Array(Buffer.concat([...head, rawId, coseKey]));
    const attestation = new Map([
      ['fmt', 'none'],
      ['attStmt', new Map()],
      ['authData', authData],
    ]);
    const clientDataJSON = encode(JSON.stringify({ type: 'webauthn.create', challenge, origin: site }));
    return {
      ...credential,
      response: { clientDataJSON, attestationObject: encode(isoCBOR.encode(attestation)) },
    };
  }

  function get({ challenge }, { verified = true, origin = site } = {}) {
    const clientData = JSON.stringify({ type: 'webauthn.get', challenge, origin });
    const data = dataWith(verified ? PRESENT | VERIFIED : PRESENT);
    const signature = encode(sign('sha256', Buffer.concat([data, sha256(clientData)]), privateKey));
    return {
      ...credential,
      response: { clientDataJSON: encode(clientData), authenticatorData: encode(data), signature },
    };
  }

  /** The header that answers a refusal. */
  const answer = ({ needs }, options?) => ({ [PASSKEY_HEADER]: JSON.stringify(get(needs.passkey, options)) });

  return {
    create,
    get,
    answer,
    /** Sends a mutation as the browser does: again with this passkey's answer, once it is refused. */
    confirm: (api, query, variables?) =>
      api(query, variables).then(
        () => Promise.reject(new Error(`No passkey was asked for: ${query}`)),
        (refusal) => (refusal.needs ? api.with(answer(refusal))(query, variables) : Promise.reject(refusal)),
      ),
  };
}

/** A browser on the auth routes, which keeps its cookies. `post` gives the answer's body, with its `status`. */
export function authBrowser(app, cookie = '') {
  const jar = new Map(cookie ? cookie.split('; ').map((pair) => [pair.split('=')[0], pair]) : []);
  const headers = () => ({ cookie: [...jar.values()].join('; ') });

  async function post(route, body = {}, more = {}) {
    const response = await app.auth(route, body, { ...headers(), ...more });
    for (const [pair] of response.headers.getSetCookie().map((each) => each.split(';')))
      jar.set(pair.split('=')[0], pair);
    return { ...(await response.json()), status: response.status };
  }

  return {
    post,
    api: () => app.signedOut.with(headers()),
    /** The first passkey, which takes the password. */
    async addPasskey(password?) {
      const device = newAuthenticator(app.config.publicUrl);
      const options = await post('passkey/generate-register-options', { password });
      if (options.status !== 200) throw new Error(options.message);
      const added = await post('passkey/verify-registration', {
        name: 'Laptop',
        password,
        response: device.create(options),
      });
      if (added.status !== 200) throw new Error(added.message);
      return device;
    },
  };
}

/** What an authenticator app that has scanned this address shows now. */
export function codeFor(totpURI) {
  const secret = base32.decode(new URL(totpURI).searchParams.get('secret'));
  return createOTP(new TextDecoder().decode(secret)).totp();
}
