/** Adds scores by word and by meaning in units of their own spread, which suits any embedding model. */
export function blend(
  byWord: Float32Array,
  byMeaning: Float32Array,
  wordWeight: number,
): Float32Array {
  const [wordSpread, meaningSpread] = [spreadOf(byWord), spreadOf(byMeaning)];
  const usual = meanOf(byMeaning);
  return byWord.map(
    (score, at) => (wordWeight * score) / wordSpread + (byMeaning[at]! - usual) / meaningSpread,
  );
}

function meanOf(scores: Float32Array): number {
  return scores.reduce((sum, score) => sum + score, 0) / scores.length;
}

function spreadOf(scores: Float32Array): number {
  const mean = meanOf(scores);
  return Math.sqrt(meanOf(scores.map((score) => (score - mean) ** 2))) || 1;
}
