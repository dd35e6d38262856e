// Every text of the page, in English and Spanish.
const TEXTS = {
  take: ["Take a photo", "Hacer una foto"],
  choose: ["Choose a file", "Elegir un archivo"],
  headline: ["Photograph a word search, and see the answers", "Fotografía una sopa de letras y mira las soluciones"],
  intro: [
    "Get the whole grid and its word list in the picture. You can also drop or paste a picture or a PDF here.",
    "Encuadra toda la cuadrícula y su lista de palabras. También puedes soltar o pegar aquí una imagen o un PDF.",
  ],
  typed: ["Words to find, only if the list is not in the picture", "Palabras que buscar, solo si la lista no sale en la imagen"],
  spoiler: ["Spoiler-free: tap a word for one hint at a time", "Solo pistas: toca una palabra para ver una pista cada vez"],
  progress: ["Progress", "Progreso"],
  uploading: ["Sending {name}…", "Enviando {name}…"],
  reading: ["Reading {name}…", "Leyendo {name}…"],
  count: ["{name}: {found} of {total} words found.", "{name}: {found} de {total} palabras encontradas."],
  noPuzzle: [
    "No word search was found on this page. If there is one, use “Box the grid”.",
    "No se ha encontrado una sopa de letras en esta página. Si la hay, usa «Recuadrar».",
  ],
  noWords: [
    "No word list was found. Add the words, or accept some likely ones.",
    "No se ha encontrado una lista. Añade las palabras o acepta algunas probables.",
  ],
  offline: ["The server does not answer. Is it still running?", "El servidor no responde. ¿Sigue en marcha?"],
  tooLarge: ["The file is larger than the limit of 50 MB.", "El archivo supera el límite de 50 MB."],
  password: ["The PDF's password", "Contraseña del PDF"],
  needsPassword: ["The PDF is encrypted. Type its password.", "El PDF está cifrado. Escribe su contraseña."],
  open: ["Open", "Abrir"],
  picture: ["The puzzle, with its answers", "La sopa, con sus soluciones"],
  pageChoice: ["Page", "Página"],
  page: ["Page {number}", "Página {number}"],
  puzzleChoice: ["Puzzle", "Sopa"],
  puzzle: ["Puzzle {number}", "Sopa {number}"],
  zoomIn: ["Zoom in", "Acercar"],
  zoomOut: ["Zoom out", "Alejar"],
  fit: ["Fit", "Ajustar"],
  box: ["Box the grid", "Recuadrar"],
  boxHelp: ["Drag a box round the grid, or type its place.", "Arrastra un recuadro sobre la cuadrícula o escribe su posición."],
  width: ["Width", "Ancho"],
  height: ["Height", "Alto"],
  readBox: ["Read this box", "Leer este recuadro"],
  viewHelp: [
    "Tap a cell to fix it. By keyboard: arrows move, Enter fixes, + and − zoom.",
    "Toca una casilla para corregirla. Con teclado: las flechas mueven, Intro corrige, + y − acercan y alejan.",
  ],
  cell: ["Row {row}, column {column}: {letter}", "Fila {row}, columna {column}: {letter}"],
  cellLetter: ["Letter at row {row}, column {column}", "Letra de la fila {row}, columna {column}"],
  words: ["Words", "Palabras"],
  word: ["Word", "Palabra"],
  add: ["Add", "Añadir"],
  addLabel: ["A word to add", "Palabra que añadir"],
  edit: ["Edit {word}", "Editar {word}"],
  remove: ["Remove {word}", "Quitar {word}"],
  save: ["Save", "Guardar"],
  cancel: ["Cancel", "Cancelar"],
  start: ["row {row}, column {column}", "fila {row}, columna {column}"],
  hidden: ["tap for a hint", "toca para ver una pista"],
  missing: ["not found", "no encontrada"],
  perhaps: ["not found; perhaps {text}", "no encontrada; quizá {text}"],
  offers: ["Likely hidden words", "Palabras ocultas probables"],
  accept: ["Accept {word}", "Aceptar {word}"],
  acceptAll: ["Accept all", "Aceptar todas"],
  doubts: ["Unsure cells", "Casillas dudosas"],
  leftover: ["Leftover letters: {letters}", "Letras sobrantes: {letters}"],
  download: ["Download answers", "Descargar soluciones"],
  downloadText: ["Download as text", "Descargar como texto"],
  right: ["to the right", "hacia la derecha"],
  left: ["to the left", "hacia la izquierda"],
  up: ["upward", "hacia arriba"],
  down: ["downward", "hacia abajo"],
  "up-right": ["up and right", "arriba a la derecha"],
  "up-left": ["up and left", "arriba a la izquierda"],
  "down-right": ["down and right", "abajo a la derecha"],
  "down-left": ["down and left", "abajo a la izquierda"],
};

export const language = navigator.languages.map((name) => name.slice(0, 2)).find((code) => code === "es" || code === "en") ?? "en";

export function text(key, values = {}) {
  return TEXTS[key][language === "es" ? 1 : 0].replace(/\{(\w+)\}/g, (_, name) => values[name]);
}

export function translatePage() {
  document.documentElement.lang = language;
  for (const element of document.querySelectorAll("[data-text]")) element.textContent = text(element.dataset.text);
  for (const element of document.querySelectorAll("[data-label]")) {
    element.setAttribute("aria-label", text(element.dataset.label));
    if (element.tagName === "INPUT") element.placeholder = text(element.dataset.label);
  }
}
