// In one process, so that the browser starts once.
import "./editing.test.ts";
import "./keeping.test.ts";
import "./files.test.ts";
import "./composing.test.ts";
import "./solving.test.ts";
