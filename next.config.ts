import type { NextConfig } from 'next';

const config: NextConfig = {
  poweredByHeader: false,
  agentRules: false,
  devIndicators: false,
  allowedDevOrigins: ['127.0.0.1'],
  // The image optimiser and the page cache would write into the package's folder, which may be read-only.
  images: { unoptimized: true },
  experimental: { isrFlushToDisk: false },
  // `npm test` runs tsc.
  typescript: { ignoreBuildErrors: true },
  turbopack: { root: __dirname },
};

export default config;
