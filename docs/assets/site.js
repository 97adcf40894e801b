// Loads each feature only on a page that has it.
import "./drills/sheet.js";
import "./drawer.js";
import "./place.js";
import "./search/box.js";

if (document.querySelector("[data-tex], a.term, #drills")) import("./copy-tex.js");
if (document.querySelector("a.term")) import("./terms.js");
if (document.querySelector(".runner")) import("./exercise/index.js");
if (document.querySelector(".interactive")) import("./interactive/index.js");
if (document.querySelector("a[data-addressless]")) import("./download.js");
if (document.querySelector(".choices")) import("./drills/lesson.js");
if (document.querySelector(".analyse")) import("./analyse/index.js");
if (document.querySelector("#drills")) import("./drills/index.js");
