// The page's own words. The game's are in its packs.

const en = {
  title: "Title screen",
  about: "About",
  full: "Full screen",
  download: "Download saves",
  load: "Load saves",
  choices: "Choices",
  typing: "Type the name:",
  focus: "Selected:",
  refused: "This browser won't store your scores and saved games. Choose “Download saves” before you leave.",
  full_up: "The browser's storage is full, so your scores and saved games are not stored. Choose “Download saves” before you leave.",
  other_tab: "This game is open in another tab, and only that one stores anything. To keep what you play here, choose “Download saves”.",
  replace: "Replace the names, scores and saved games here with those in the file?",
  no_saves: "That file holds no saves that this game can read, so nothing has changed. Pick Saved.zip, or the files Slot1 and Slot2.",
  broken: "The game has stopped because of an error. What was saved is safe. Please reload the page.",
};

/** @type {typeof en} */
const de = {
  title: "Titelbild",
  about: "Info",
  full: "Vollbild",
  download: "Spielstände herunterladen",
  load: "Spielstände laden",
  choices: "Auswahl",
  typing: "Tippe den Namen:",
  focus: "Ausgewählt:",
  refused: "Dieser Browser speichert deine Punkte und Spielstände nicht. Wähle „Spielstände herunterladen“, bevor du gehst.",
  full_up: "Der Speicher des Browsers ist voll, deine Punkte und Spielstände sind nicht gespeichert. Wähle „Spielstände herunterladen“, bevor du gehst.",
  other_tab: "Dieses Spiel ist in einem anderen Tab offen, und nur der speichert. Was du hier spielst, behältst du mit „Spielstände herunterladen“.",
  replace: "Sollen die Namen, Punkte und Spielstände hier durch die aus der Datei ersetzt werden?",
  no_saves: "In der Datei sind keine lesbaren Spielstände, es bleibt alles beim Alten. Wähle Saved.zip oder die Dateien Slot1 und Slot2.",
  broken: "Das Spiel wurde durch einen Fehler beendet. Was gespeichert war, ist sicher. Bitte lade die Seite neu.",
};

/** @typedef {keyof typeof en} Word */

/** @param {string} language */
export const wordsIn = (language) => (language.startsWith("de") ? de : en);
