/** Round, whole values from zero to at least `most`, at most six of them. */
export function axisTicks(most: number): number[] {
  const least = Math.max(most, 4) / 5;
  const power = 10 ** Math.max(0, Math.floor(Math.log10(least)));
  const step = power * ([1, 2, 5].find((factor) => factor * power >= least) ?? 10);
  return Array.from({ length: Math.ceil(Math.max(most, 4) / step) + 1 }, (_, index) => index * step);
}
