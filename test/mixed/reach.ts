/** The patterns of these features that no log matches, as more and more logs are seen. */
export function unreachedOf(features) {
  const patterns = new Set(features.flatMap(({ reaches }) => reaches));
  const see = (lines) => {
    for (const pattern of patterns)
      if (lines.some((line) => pattern.test(line))) patterns.delete(pattern);
  };
  return { patterns, see };
}
