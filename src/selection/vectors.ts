export function toUnit(vector: Float32Array): Float32Array {
  const length = Math.sqrt(dot(vector, vector)) || 1;
  return vector.map((value) => value / length);
}

/** Four products a step, as this loop is most of a hybrid search's time. */
export function dot(one: Float32Array, other: Float32Array): number {
  let sum = 0;
  let i = 0;
  for (const last = one.length - 3; i < last; i += 4) {
    sum +=
      one[i]! * other[i]! +
      one[i + 1]! * other[i + 1]! +
      (one[i + 2]! * other[i + 2]! + one[i + 3]! * other[i + 3]!);
  }
  for (; i < one.length; i++) sum += one[i]! * other[i]!;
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
