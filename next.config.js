// Plain JavaScript, because the installed package reads this file at every start and has no compiler.

/** @type {import('next').NextConfig} */
export default {
  poweredByHeader: false,
  agentRules: false,
  devIndicators: false,
  allowedDevOrigins: ['127.0.0.1'],
  // The image optimiser and the page cache would write into the package's folder, which may be read-only.
  images: { unoptimized: true },
  experimental: { isrFlushToDisk: false },
  // `npm test` runs tsc.
  typescript: { ignoreBuildErrors: true },
  turbopack: { root: import.meta.dirname },
};
