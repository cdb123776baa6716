// The lesson page around the figures.

import { startSwitches } from "./switches";

document.documentElement.dataset.built = "";
startSwitches(new URLSearchParams(location.search), () => {});
