// Counts as columns on the plot: a group at each whole x, with a column for each class.

/** @returns {Addon} */
export default function () {
  return {
    /** @param {{counts: number[][][]}} data by panel, then class, then x */
    draw(pen, plot, view, data) {
      const { classes } = view.panels[plot.index].panel;
      const width = 0.76 / classes.length;
      pen.globalAlpha = view.stale ? 0.3 : 1;
      for (const [c, heights] of data.counts[plot.index].entries()) {
        pen.fillStyle = classes[c].color;
        for (const [x, count] of heights.entries()) {
          const [left, top] = plot.toPixel(x - 0.38 + c * width, count);
          const [right, bottom] = plot.toPixel(x - 0.38 + (c + 1) * width, 0);
          pen.fillRect(left, top, right - left - 1, bottom - top);
        }
      }
    },
  };
}
