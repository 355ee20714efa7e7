// Plain JavaScript, because the installed package reads this file at every start and has no compiler.

/** @type {import('next').NextConfig} */
export default {
  poweredByHeader: false,
  agentRules: false,
  devIndicators: false,
  allowedDevOrigins: ['127.0.0.1'],
  // The optimiser would write into the package's folder, which may be read-only.
  images: { unoptimized: true },
  // `npm test` runs tsc.
  typescript: { ignoreBuildErrors: true },
  turbopack: { root: import.meta.dirname },
};
