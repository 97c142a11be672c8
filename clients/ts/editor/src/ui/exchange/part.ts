/** A part of a file, in samples: its first column and row from the north-west, its width and its height. */
export type Part = [column: number, row: number, width: number, height: number];

/** A place on the picture, from 0 to 1 each way. */
export type Share = [across: number, down: number];

const LEAST_SAMPLES = 2;

/** Reads the `crop` option. */
export function partOf(crop: string): Part {
  const [column = 0, row = 0, width = 0, height = 0] = crop.split(",").map(Number);
  return [column, row, width, height];
}

/** The part between two places on a picture of `shown`, whose edges are its first and last samples. */
export function partBetween(shown: readonly number[], from: Share, to: Share): Part {
  const span = (axis: 0 | 1) => {
    const [start = 0, count = 0] = [shown[axis], shown[axis + 2]];
    const [first = 0, last = 0] = [Math.min, Math.max].map((of) =>
      Math.round(of(from[axis], to[axis]) * (count - 1)),
    );
    const length = Math.max(last - first + 1, LEAST_SAMPLES);
    return [start + Math.min(first, count - length), length] as const;
  };
  const [[column, width], [row, height]] = [span(0), span(1)];
  return [column, row, width, height];
}

/** The nearest part that lies in a file. It keeps its corner before its size. */
export function partWithin(part: Part, file: { width: number; height: number }): Part {
  const span = (first: number, count: number, most: number) => {
    const start = Math.max(Math.min(Math.round(first), most - LEAST_SAMPLES), 0);
    return [start, Math.min(Math.max(Math.round(count), LEAST_SAMPLES), most - start)] as const;
  };
  const [[column, width], [row, height]] = [
    span(part[0], part[2], file.width),
    span(part[1], part[3], file.height),
  ];
  return [column, row, width, height];
}
