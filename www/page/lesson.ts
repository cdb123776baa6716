// The lesson page around the figures.

import { startSwitches } from "./switches";
import { startTries } from "./tries";

document.documentElement.dataset.built = "";
startSwitches(new URLSearchParams(location.search), () => {});
startTries();
