/**
 * How many of the first `length` numbers pass a test that, once it fails, fails for all later ones.
 * @param {number} length
 * @param {(at: number) => boolean} passes
 */
export function countPassing(length, passes) {
  let low = 0;
  while (low < length) {
    const middle = (low + length) >>> 1;
    if (passes(middle)) low = middle + 1;
    else length = middle;
  }
  return low;
}
