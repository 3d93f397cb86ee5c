// Puts the page together.

import { startCommands } from "./commands.js";
import { startCounts } from "./counts.js";
import { find } from "./dom.js";
import { startEvents } from "./events.js";
import { startFootfall } from "./footfall.js";
import { listenForGestures } from "./gestures.js";
import { startHealth } from "./health.js";
import { startInspector } from "./inspector.js";
import { floorLayer } from "./layer-floor.js";
import { peopleLayer } from "./layer-people.js";
import { placesLayer } from "./layer-places.js";
import { startPicture } from "./picture.js";
import { startSettings } from "./settings.js";
import { sketchLayer } from "./sketching.js";
import { startSync } from "./sync.js";
import { startToolbar } from "./toolbar.js";
import { View } from "./view.js";

const picture = new View(find("#picture svg"), "projection", (store) => store.projection);
const plan = new View(find("#plan svg"), "plan", (store) => store.plan?.projection);

plan.addLayer(floorLayer);
for (const view of [picture, plan]) {
  for (const layer of [placesLayer, peopleLayer, sketchLayer]) view.addLayer(layer);
  listenForGestures(view);
}

startToolbar();
startCommands();
startCounts();
startInspector();
startSettings();
startFootfall();
startEvents();
startHealth();
startSync();
startPicture();
