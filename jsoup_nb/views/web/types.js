// The types that many modules name. This file is no module, so the type checker knows them everywhere.

/**
 * @typedef {import("./explorer/tree.js").ExploredTree} ExploredTree
 * @typedef {import("./kit/dom.js").Child} Child
 * @typedef {import("./kit/dom.js").Part} Part
 * @typedef {import("./kit/kernel.js").Kernel} Kernel
 * @typedef {import("./kit/kernel.js").Model} Model
 * @typedef {import("./kit/kernel.js").Reply} Reply
 * @typedef {import("./kit/playback.js").Playback} Playback
 * @typedef {import("./kit/tree-pane.js").Label} Label
 * @typedef {import("./stepper/links.js").Links} Links
 * @typedef {import("./stepper/log.js").Log} Log
 * @typedef {import("./stepper/log.js").Change} Change
 * @typedef {import("./stepper/log.js").Finding} Finding
 * @typedef {import("./stepper/player.js").Player} Player
 * @typedef {import("./traversal/picture.js").Scene} Scene
 */
