// The worker that searches for the page: a second Python.

import { serve } from "../search/serve";
import { startSearchingPython } from "./python";

serve(startSearchingPython);
