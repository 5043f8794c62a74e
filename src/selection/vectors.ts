export function toUnit(vector: Float32Array): Float32Array {
  const length = Math.sqrt(dot(vector, vector)) || 1;
  return vector.map((value) => value / length);
}

export function dot(one: Float32Array, other: Float32Array): number {
  let sum = 0;
  for (let i = 0; i < one.length; i++) sum += one[i]! * other[i]!;
  return sum;
}

export function meanOf(vectors: readonly Float32Array[], dimensions: number): Float32Array {
  const mean = new Float32Array(dimensions);
  for (const vector of vectors) {
    for (let i = 0; i < dimensions; i++) mean[i]! += vector[i]! / vectors.length;
  }
  return mean;
}

/** Takes away what all have in common, so that a vague text is no longer near to every query. */
export function centred(vectors: readonly Float32Array[], dimensions: number): Float32Array[] {
  const centre = meanOf(vectors, dimensions);
  return vectors.map((vector) => toUnit(vector.map((value, i) => value - centre[i]!)));
}
