import "./link.test.js";
import "./predict.test.js";
