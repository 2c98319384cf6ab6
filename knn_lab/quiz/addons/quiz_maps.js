// Decision regions without their k: the quiz asks which k drew which.

import { drawRegions } from "../../board/js/regions.js";

/** @returns {Addon} */
export default function () {
  return {
    draw(pen, plot, view, _, lookup) {
      const { xs, ys } = view.served.grid;
      // Kept with the lookup, so that each map's contours are traced once.
      lookup.regions ??= [];
      lookup.regions[plot.index] ??= { xs, ys, verdicts: lookup[`map${plot.index}`] };
      const { classes } = view.panels[plot.index].panel;
      drawRegions(pen, plot, lookup.regions[plot.index], classes, false);
    },
  };
}
