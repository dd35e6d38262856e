// Every text of the page, in English and Spanish.
/** @type {Record<string, [string, string]>} */
const TEXTS = {
  take: ["Take a photo", "Hacer una foto"],
  choose: ["Open a file", "Abrir archivo"],
  headline: ["Photograph a word search, and see the answers", "Fotografía una sopa de letras y mira las soluciones"],
  intro: [
    "Get the whole grid and its word list in the picture. You can also drop or paste a picture or a PDF here.",
    "Encuadra toda la cuadrícula y su lista de palabras. También puedes soltar o pegar aquí una imagen o un PDF.",
  ],
  typed: [
    "Words to find, only if the list is not in the picture",
    "Palabras que buscar, solo si la lista no sale en la imagen",
  ],
  progress: ["Progress", "Progreso"],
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
  offline: [
    "The server does not answer. Start it again, and try once more.",
    "El servidor no responde. Arráncalo de nuevo y vuelve a probar.",
  ],
  tooLarge: ["The file is larger than the limit of 50 MB.", "El archivo supera el límite de 50 MB."],
  password: ["The PDF's password", "Contraseña del PDF"],
  needsPassword: ["The PDF is encrypted, and needs its password.", "El PDF está cifrado y necesita su contraseña."],
  picture: [
    "The puzzle. Arrows move, Enter fixes a cell, + and − zoom",
    "La sopa. Las flechas mueven, Intro corrige una casilla, + y − acercan y alejan",
  ],
  pageChoice: ["Page", "Página"],
  puzzleChoice: ["Puzzle", "Sopa"],
  puzzle: ["Puzzle {number}", "Sopa {number}"],
  flat: ["Show it flat", "Verla plana"],
  share: ["Share", "Compartir"],
  saveFile: ["Save the file", "Guardar el archivo"],
  takeList: ["Photograph its list", "Fotografiar su lista"],
  addTitle: ["Add a title", "Poner un título"],
  fit: ["Fit", "Ajustar"],
  box: ["Box the grid", "Recuadrar"],
  boxHelp: [
    "Drag a box round the grid, or type its place.",
    "Arrastra un recuadro sobre la cuadrícula o escribe su posición.",
  ],
  width: ["Width", "Ancho"],
  height: ["Height", "Alto"],
  readingBox: ["Reading the box…", "Leyendo el recuadro…"],
  readBox: ["Read this box", "Leer este recuadro"],
  solvingHelp: [
    "Tap a word to see it alone, or a cell to fix it.",
    "Toca una palabra para verla sola o una casilla para corregirla.",
  ],
  playingHelp: ["Drag along a word to tick it off.", "Arrastra sobre una palabra para tacharla."],
  gradingHelp: ["Tap ✓ or ○ to correct a mark.", "Toca ✓ o ○ para corregir una marca."],
  cell: ["Row {row}, column {column}: {letter}", "Fila {row}, columna {column}: {letter}"],
  cellLetter: ["Letter at row {row}, column {column}", "Letra de la fila {row}, columna {column}"],
  words: ["Words", "Palabras"],
  word: ["Word", "Palabra"],
  add: ["Add", "Añadir"],
  addLabel: ["Words to add", "Más palabras"],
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
  acceptAll: ["Accept all the likely words", "Aceptar todas las palabras probables"],
  doubts: ["Unsure cells", "Casillas dudosas"],
  download: ["Download what is shown", "Descargar lo que se ve"],
  downloadText: ["Download as text", "Descargar como texto"],
  undo: ["Undo", "Deshacer"],
  redo: ["Redo", "Rehacer"],
  home: ["Start page and recent puzzles", "Inicio y sopas recientes"],
  recent: ["Saved work", "Trabajo guardado"],
  forget: ["Clear the list", "Vaciar la lista"],
  previous: ["Previous page", "Página anterior"],
  next: ["Next page", "Página siguiente"],
  toCheck: ["To check: {count}", "Revisar: {count}"],
  pageOf: ["{number} of {total}", "{number} de {total}"],
  nextHint: ["Hint", "Pista"],
  more: ["Download…", "Descargar…"],
  downloadAll: ["Download all the answers", "Descargar todas las soluciones"],
  downloadKey: ["Compact answer key (PDF)", "Solucionario compacto (PDF)"],
  downloadReport: ["Proof-reader's report (CSV)", "Informe de erratas (CSV)"],
  showLeftover: ["Leftover letters", "Letras sobrantes"],
  waiting: ["being placed", "colocándose"],
  kept: ["Your change is kept, and will be sent later.", "Tu cambio se conserva y se enviará más tarde."],
  serverFault: ["The server failed on this request.", "El servidor ha fallado con esta petición."],
  scriptFault: [
    "Something went wrong on this page: {message}. Reload it; your work is kept.",
    "Algo ha fallado en esta página: {message}. Recárgala; tu trabajo se conserva.",
  ],
  pagesPending: ["Pages still to read: {pages}.", "Páginas por leer: {pages}."],
  changesPending: ["Your changes are being placed.", "Se están colocando tus cambios."],
  downloadWaits: ["The download will start then.", "La descarga empezará después."],
  forgetSure: [
    "Delete all the saved puzzles, worksheets and classes?",
    "¿Borrar todas las sopas, fichas y clases guardadas?",
  ],
  forgetYes: ["Delete", "Borrar"],
  noPuzzleInPhoto: [
    "No word search was found. Take another photo: closer, in focus, in good light, and with the whole grid. Or use “Box the grid”.",
    "No se ha encontrado una sopa de letras. Haz otra foto: más cerca, enfocada, con buena luz y con toda la cuadrícula. O usa «Recuadrar».",
  ],
  gameScore: ["You have found {found} of {total}.", "Has encontrado {found} de {total}."],
  gameOver: [
    "Finished! You found {unaided} of {total} yourself.",
    "¡Terminada! Has encontrado {unaided} de {total} por tu cuenta.",
  ],
  wrongDrag: ["That is not a word of the list.", "Esa no es una palabra de la lista."],
  hintFor: ["Hint for {word}.", "Pista para {word}."],
  tick: ["Tick {word}", "Marcar {word}"],
  onlyLeft: ["Only what is left", "Solo lo que falta"],
  leftCount: ["Left to find: {left} of {total}.", "Quedan {left} de {total}."],
  grade: ["Grade a class's sheets", "Corregir las hojas de una clase"],
  marked: ["marked", "marcada"],
  unmarked: ["not marked", "sin marcar"],
  pupilScore: ["Marked: {marked} of {total}. Strays: {strays}.", "Marcadas: {marked} de {total}. De más: {strays}."],
  downloadGraded: ["Graded copy", "Copia corregida"],
  downloadScores: ["Scores (CSV)", "Notas (CSV)"],
  tryAnother: ["Try another file, or a new photo.", "Prueba con otro archivo o con una foto nueva."],
  boxMissed: [
    "No grid is in that box, so nothing was changed. Try a larger box.",
    "No hay una cuadrícula en ese recuadro y no se ha cambiado nada. Prueba con uno mayor.",
  ],
  notKept: [
    "This browser will not keep your work. Download it before you leave.",
    "Este navegador no guarda tu trabajo. Descárgalo antes de salir.",
  ],
  solutions: [
    "This page shows the solutions of earlier puzzles.",
    "Esta página muestra las soluciones de sopas anteriores.",
  ],
  list_cut_off: [
    "The list may go on past the picture's edge. Add any missing words, or take the photo again.",
    "La lista puede seguir fuera de la imagen. Añade las palabras que falten o repite la foto.",
  ],
  list_unread: [
    "Some print in the list could not be read. Look at the framed place, and add its words.",
    "Parte de la lista no se ha podido leer. Mira la zona recuadrada y añade sus palabras.",
  ],
  list_illegible: [
    "The list is too small or blurred to read, so words are missing. Take a closer, sharper photo.",
    "La lista es demasiado pequeña o borrosa, así que faltan palabras. Haz una foto más cercana y nítida.",
  ],
  list_doubtful: [
    "A line of the list is doubtful. Look at the framed place, and correct the words.",
    "Una línea de la lista es dudosa. Mira la zona recuadrada y corrige las palabras.",
  ],
  grid_cut_off: [
    "The grid is cut off. Take the photo again with all of it.",
    "La cuadrícula está cortada. Repite la foto con toda ella.",
  ],
  hard_to_read: [
    "Many cells are hard to read. Check the framed ones, or take a sharper photo.",
    "Muchas casillas se leen mal. Revisa las recuadradas o haz una foto más nítida.",
  ],
  mark_doubtful: [
    "It is unclear whether the framed words are marked.",
    "No está claro si las palabras recuadradas están marcadas.",
  ],
  other_grid: [
    "Part of the grid was not seen, so marks may be missing.",
    "No se ha visto parte de la cuadrícula y pueden faltar marcas.",
  ],
  sheet: ["Sheet {number}", "Hoja {number}"],
  printedPage: ["Page {folio}", "Página {folio}"],
  back: ["This is the blank back of a sheet.", "Es el reverso en blanco de una hoja."],
  answer_key: ["This is the answer key, and has no score.", "Es la hoja de soluciones y no lleva nota."],
  duplicate: [
    "This is a second scan of {original}, and has no score.",
    "Es un segundo escaneo de {original} y no lleva nota.",
  ],
  may_be_duplicate: [
    "This may be a second scan of another sheet. Check the names.",
    "Puede ser un segundo escaneo de otra hoja. Comprueba los nombres.",
  ],
  list_shorter: [
    "This sheet alone lists fewer words. Check that none is covered.",
    "Solo esta hoja tiene menos palabras. Comprueba que no haya ninguna tapada.",
  ],
  no_marks: [
    "The sheet shows no mark. A scan in black and white loses highlighter: scan again in colour.",
    "La hoja no muestra marcas. En blanco y negro se pierde el subrayador: escanea de nuevo en color.",
  ],
  clue_doubtful: [
    "Some clues have no sure answer. Tap ✎ to pick one.",
    "Algunas pistas no tienen una respuesta segura. Toca ✎ para elegir una.",
  ],
  clues_unanswered: [
    "This seems to be a sheet of definitions or clues. Add its answers here, or have sopaletras answer them on a computer: see “Clues” in its manual.",
    "Parece una ficha de definiciones o pistas. Añade aquí sus respuestas o deja que sopaletras las busque en un ordenador: mira «Clues» en su manual.",
  ],
  fewer_than_asked: [
    "The page asks for more words than these. Add the rest.",
    "La página pide más palabras que estas. Añade las demás.",
  ],
  bending_inferred: ["The words seem to bend.", "Parece que las palabras serpentean."],
  guesses: ["Dashed answers are guesses.", "Las respuestas en línea discontinua son conjeturas."],
  too_blurred: [
    "The grid is too blurred. Hold the camera still, and try again.",
    "La cuadrícula está demasiado borrosa. Mantén quieta la cámara y repite.",
  ],
  too_small: [
    "The letters are too small. Move closer, and try again.",
    "Las letras son demasiado pequeñas. Acércate y repite.",
  ],
  too_many_cells: [
    "The grid is too large. Photograph a part of it.",
    "La cuadrícula es demasiado grande. Fotografía una parte.",
  ],
  foreign_alphabet: [
    "Only Latin, Greek and Cyrillic letters are read from pictures. Type the puzzle as a text file.",
    "En imágenes solo se leen letras latinas, griegas y cirílicas. Escribe la sopa en un archivo de texto.",
  ],
  search_gave_up: [
    "The search gave up, so a missing word may be there. Try fewer words.",
    "La búsqueda se ha abandonado y puede faltar alguna palabra. Prueba con menos.",
  ],
  sample: ["Try a sample", "Probar un ejemplo"],
  sampleFile: ["sample.jpg", "ejemplo.jpg"],
  make: ["Make a worksheet", "Crear una ficha"],
  play: ["Play", "Jugar"],
  playFirst: ["Hide the answers: I want to play", "Oculta las soluciones: quiero jugar"],
  move: ["Drag to move the picture", "Arrastrar para mover la imagen"],
  nextWarning: ["Warning {place}. Show the next", "Aviso {place}. Ver el siguiente"],
  stop: ["Stop", "Detener"],
  close: ["Close", "Cerrar"],
  dismiss: ["Dismiss", "Descartar"],
  working: ["Working…", "Preparando…"],
  onDevice: [
    "Pictures are read on this device, and never leave it.",
    "Las imágenes se leen en este dispositivo y no salen de él.",
  ],
  onServer: [
    "Pictures are read by the computer that serves this page, which keeps none.",
    "Las imágenes las lee el ordenador que sirve esta página, y no guarda ninguna.",
  ],
  installing: [
    "Downloading the reader, just this once: {share}%. You can choose a photo meanwhile.",
    "Descargando el lector, solo esta vez: {share} %. Mientras, puedes elegir una foto.",
  ],
  notOffline: [
    "This browser did not keep the app, so it needs the network.",
    "Este navegador no ha guardado la aplicación y necesita la red.",
  ],
  readyOffline: ["The app is ready for use offline.", "La aplicación ya funciona sin conexión."],
  downloadStopped: ["The reader's download is stopped.", "La descarga del lector está detenida."],
  resume: ["Go on downloading", "Seguir descargando"],
  noNetwork: [
    "The network is gone, so the reader cannot be downloaded. It goes on when you are connected again.",
    "No hay red y no se puede descargar el lector. Seguirá cuando vuelvas a tener conexión.",
  ],
  siteIncomplete: [
    "The site lacks part of the reader, and may be being updated. Wait, or tell whoever publishes it.",
    "Al sitio le falta parte del lector y quizá se esté actualizando. Espera o avisa a quien lo publica.",
  ],
  tooOld: [
    "This browser is too old for the reader. It needs Safari 16.4, Chrome 112, Firefox 114 or later.",
    "Este navegador es demasiado antiguo. El lector necesita Safari 16.4, Chrome 112, Firefox 114 o posteriores.",
  ],
  noMemory: [
    "The reader ran out of memory. Close other tabs and apps, or use a smaller file.",
    "El lector se ha quedado sin memoria. Cierra otras pestañas y aplicaciones o usa un archivo menor.",
  ],
  engineDied: [
    "The reader stopped because of a fault. Try again: it starts afresh.",
    "El lector se ha detenido por un fallo. Vuelve a probar: arrancará de nuevo.",
  ],
  licences: ["Licences", "Licencias"],
  notHere: [
    "A marked copy of a protected PDF needs sopaletras on a computer.",
    "Una copia marcada de un PDF protegido necesita sopaletras en un ordenador.",
  ],
  wrongPassword: ["That password is wrong. Type it again", "La contraseña no es correcta. Escríbela de nuevo"],
  pagesRead: ["Pages read: {count}…", "Páginas leídas: {count}…"],
  ending: ["Every word is marked", "Ya están todas las palabras"],
  playAgain: ["Play again", "Jugar otra vez"],
  showAll: ["Show all", "Mostrar todas"],
  removeGrid: ["Remove this grid", "Quitar esta cuadrícula"],
  delete: ["Delete {name}", "Borrar {name}"],
  forgetOne: ["Delete {name}, with all that is saved of it?", "¿Borrar {name}, con todo lo que tiene guardado?"],
  played: ["You found {found} of {total}", "Llevas {found} de {total}"],
  placed: ["{found} of {total} words", "{found} de {total} palabras"],
  sheetsGraded: ["Sheets graded: {count}", "Hojas corregidas: {count}"],
  sheetsMade: ["Worksheets: {count}", "Fichas: {count}"],
  classFile: ["class", "clase"],
  classMean: ["Sheets: {sheets}. Mean: {mean} of {total}.", "Hojas: {sheets}. Media: {mean} de {total}."],
  toClass: ["‹ The class", "‹ La clase"],
  classHelp: [
    "Photograph the sheets one after another, or choose them all at once.",
    "Fotografía las hojas una tras otra o elígelas todas a la vez.",
  ],
  className: ["The class's name", "Nombre de la clase"],
  takeSheet: ["Photograph a sheet", "Fotografiar una hoja"],
  chooseSheets: ["Choose photos or scans", "Elegir fotos o escaneos"],
  retakeSheet: ["Take {sheet} again", "Repetir {sheet}"],
  sheetWaits: ["Waiting to be graded.", "Pendiente de corregir."],
  grading: ["Grading…", "Corrigiendo…"],
  chooseBlank: ["Add the blank worksheets (optional)", "Añadir las fichas en blanco (opcional)"],
  blankChosen: ["Blank: {name}", "En blanco: {name}"],
  removeBlank: ["Remove the blank", "Quitar la ficha en blanco"],
  withoutBlank: ["The class is graded without it.", "La clase se corrige sin ella."],
  notAdded: ["Not added: {names}.", "Sin añadir: {names}."],
  storageFull: [
    "This browser's storage is full. Delete some saved work, and add the file again.",
    "El almacenamiento del navegador está lleno. Borra algún trabajo guardado y añade el archivo de nuevo.",
  ],
  removeForAll: [
    "Remove {word} from the list of every pupil? To correct this pupil's mark, tap ✓ or ○ instead.",
    "¿Quitar {word} de la lista de todos los alumnos? Para corregir la marca de este, toca ✓ o ○.",
  ],
  names: ["Names…", "Nombres…"],
  roster: ["Your class's names, one a line", "Los nombres de tu clase, uno por línea"],
  namesTaken: ["Names taken ({count}): {names}", "Nombres tomados ({count}): {names}"],
  tickColumns: [
    "Tick the columns that hold the names. No other is printed.",
    "Marca las columnas que tienen los nombres. No se imprime ninguna otra.",
  ],
  namesFromFile: ["Take the names from a file", "Tomar los nombres de un archivo"],
  pickName: ["Pick a name", "Elige un nombre"],
  nameOf: ["Name on {sheet}", "Nombre de {sheet}"],
  absent: ["No sheet: {names}", "Sin hoja: {names}"],
  setAside: ["Set this sheet aside", "Apartar esta hoja"],
  putBack: ["Put this sheet back", "Volver a contar esta hoja"],
  by_hand: ["You set this sheet aside.", "Has apartado esta hoja."],
  noPuzzleHere: ["No word search was found.", "No se ha encontrado una sopa de letras."],
  dismissStray: [
    "Dismiss the stray at row {row}, column {column}",
    "Descartar la marca de la fila {row}, columna {column}",
  ],
  downloadWorkbook: ["Scores (Excel)", "Notas (Excel)"],
  downloadPupil: ["This pupil's sheet (PDF)", "La hoja de este alumno (PDF)"],
  makeAgain: ["Make a worksheet of it…", "Crear una ficha con ella…"],
  title: ["Title", "Título"],
  level: ["Level", "Nivel"],
  easy: ["Easy: right and down", "Fácil: a la derecha y abajo"],
  medium: ["Medium", "Medio"],
  hard: ["Hard: all eight directions", "Difícil: las ocho direcciones"],
  keepGrid: ["Keep the same grid", "Mantener la misma cuadrícula"],
  printClues: ["Print the clues in place of the words", "Imprimir las pistas en vez de las palabras"],
  pupils: [
    "Pupils, one a line, for a named sheet each (optional)",
    "Alumnos, uno por línea, para una ficha con nombre cada uno (opcional)",
  ],
  makeIt: ["Make it", "Crearla"],
  makeAnother: ["Make another like it…", "Crear otra parecida…"],
  downloadSheets: ["Worksheet (PDF)", "Ficha (PDF)"],
  downloadSheetKey: ["Its key (PDF)", "Sus soluciones (PDF)"],
  sheetFile: ["{title}.pdf", "{title}.pdf"],
  keyFile: ["{title}.key.pdf", "{title}.key.pdf"],
  right: ["to the right", "hacia la derecha"],
  left: ["to the left", "hacia la izquierda"],
  up: ["upward", "hacia arriba"],
  down: ["downward", "hacia abajo"],
  "up-right": ["up and right", "arriba a la derecha"],
  "up-left": ["up and left", "arriba a la izquierda"],
  "down-right": ["down and right", "abajo a la derecha"],
  "down-left": ["down and left", "abajo a la izquierda"],
};

export const language =
  navigator.languages.map((name) => name.slice(0, 2)).find((code) => code === "es" || code === "en") ?? "en";

/** @param {string} key @param {Record<string, any>} values */
export function text(key, values = {}) {
  return TEXTS[key][language === "es" ? 1 : 0].replace(/\{(\w+)\}/g, (_, name) => values[name]);
}

/** The page's own sentence for a warning, since the engine's may speak of flags. @param {string} code */
export const warningText = (code) => text(code in TEXTS ? code : "hard_to_read");

export function translatePage() {
  document.documentElement.lang = language;
  for (const element of document.querySelectorAll("[data-text]"))
    element.textContent = text(element.getAttribute("data-text") ?? "");
  for (const element of document.querySelectorAll("[data-label]")) {
    const label = text(element.getAttribute("data-label") ?? "");
    element.setAttribute("aria-label", label);
    if (element.matches(".icon")) element.setAttribute("title", label);
    if (element.matches("input, textarea")) element.setAttribute("placeholder", label);
  }
}
