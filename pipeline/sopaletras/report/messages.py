"""Everything that the user is told, in English and Spanish."""

import locale
import os
import re

from sopaletras.model import Notice

_SIDES = {"top": "superior", "right": "derecho", "bottom": "inferior", "left": "izquierdo"}
_CATALOGUE = {
    # Inputs
    "missing_file": ("No such file.", "El archivo no existe."),
    "unreadable_file": ("The file cannot be read: {cause}.", "No se puede leer el archivo: {cause}."),
    "empty_file": ("The file is empty.", "El archivo está vacío."),
    "empty_folder": (
        "The folder holds no picture, PDF or text puzzle.",
        "La carpeta no contiene imágenes, PDF ni sopas en texto.",
    ),
    "unknown_format": (
        "This is not a picture, a PDF or a text puzzle.",
        "No es una imagen, un PDF ni una sopa de letras en texto.",
    ),
    "damaged_picture": ("The picture is damaged or truncated.", "La imagen está dañada o incompleta."),
    "damaged_pdf": ("The PDF is damaged or truncated.", "El PDF está dañado o incompleto."),
    "damaged_page": ("This page of the PDF is damaged.", "Esta página del PDF está dañada."),
    "needs_password": (
        "The PDF is encrypted: give its password with --password.",
        "El PDF está cifrado: indica su contraseña con --password.",
    ),
    "wrong_password": (
        "The PDF is encrypted, and that password is wrong.",
        "El PDF está cifrado y esa contraseña no es correcta.",
    ),
    "bad_array": (
        "An array of shape {shape} is not a grey, RGB or RGBA picture.",
        "Una matriz de forma {shape} no es una imagen gris, RGB ni RGBA.",
    ),
    "no_such_pages": (
        "None of the pages asked for exists: there are {count}.",
        "No existe ninguna de las páginas pedidas: hay {count}.",
    ),
    "too_many_pixels": (
        "The picture is {width} x {height} pixels, past the limit of {limit} megapixels.",
        "La imagen mide {width} x {height} píxeles y supera el límite de {limit} megapíxeles.",
    ),
    "too_many_bytes": (
        "The file is larger than the limit of {limit} MB.",
        "El archivo supera el límite de {limit} MB.",
    ),
    "too_many_pages": (
        "The document is past the limit of {limit} pages.",
        "El documento supera el límite de {limit} páginas.",
    ),
    "too_many_cells": (
        "The grid is past the limit of {limit} x {limit} cells.",
        "La cuadrícula supera el límite de {limit} x {limit} casillas.",
    ),
    "too_many_words": (
        "The list is past the limit of {limit} words.",
        "La lista supera el límite de {limit} palabras.",
    ),
    # Text puzzles
    "no_text_grid": (
        "No grid of letters is in this text. Start it with the size, M N, then the M rows.",
        "Este texto no contiene una cuadrícula de letras. Empiézalo con el tamaño, M N, y las M filas.",
    ),
    "ragged_row": (
        "The row on line {line} has {found} letters, not {expected}.",
        "La fila de la línea {line} tiene {found} letras, no {expected}.",
    ),
    "not_a_row": (
        "The text on line {line} should be a row of letters, and is not.",
        "La línea {line} debería ser una fila de letras y no lo es.",
    ),
    "too_few_rows": (
        "The size on line {size_line} says {expected} rows, but by line {line} there are only {found}.",
        "El tamaño de la línea {size_line} indica {expected} filas, pero en la línea {line} solo hay {found}.",
    ),
    "too_many_rows": (
        "The size on line {size_line} says {expected} rows, but line {line} looks like one more. If it is a word, put a blank line before it.",
        "El tamaño de la línea {size_line} indica {expected} filas, pero la línea {line} parece una más. Si es una palabra, deja una línea en blanco antes.",
    ),
    "needs_size": (
        "It is unclear whether line {line} is a row or a word. Add a first line with the size, M N.",
        "No está claro si la línea {line} es una fila o una palabra. Añade una primera línea con el tamaño, M N.",
    ),
    "no_typed_words": ("No words were given.", "No se ha indicado ninguna palabra."),
    "wrong_grid": (
        "{path} has {rows} x {columns} cells, and fits no grid of this page ({shapes}).",
        "{path} tiene {rows} x {columns} casillas y no corresponde a ninguna cuadrícula de esta página ({shapes}).",
    ),
    "in_file": ("{path}: {cause}", "{path}: {cause}"),
    # Reading
    "no_puzzle": (
        "No word search was found. If there is one, photograph it closer and in focus, or point at it with --region X,Y,W,H.",
        "No se ha encontrado una sopa de letras. Si la hay, fotografíala más de cerca y enfocada, o señálala con --region X,Y,W,H.",
    ),
    "too_blurred": (
        "The grid is too blurred to read. Hold the camera still, in good light, and try again.",
        "La cuadrícula está demasiado borrosa. Mantén la cámara quieta, con buena luz, y repite la foto.",
    ),
    "too_small": (
        "The letters are too small to read. Move closer, or use a larger picture.",
        "Las letras son demasiado pequeñas. Acércate o usa una imagen más grande.",
    ),
    "small_print": (
        "The letters are very small: check the unsure cells, or move closer.",
        "Las letras son muy pequeñas: revisa las casillas dudosas o acércate.",
    ),
    "list_cut_off": (
        "The word list reaches the picture's edge, so some words may be missing.",
        "La lista de palabras llega al borde de la imagen: pueden faltar palabras.",
    ),
    "hard_to_read": (
        "Many cells are blurred or marked: check the unsure ones, or take a sharper picture.",
        "Muchas casillas están borrosas o marcadas: revisa las dudosas o haz una foto más nítida.",
    ),
    **{
        f"cut_off_{side}": (
            f"The grid's {side} edge is cut off: take the picture again with the whole grid in it.",
            f"El borde {lado} de la cuadrícula está cortado: repite la foto con la cuadrícula entera.",
        )
        for side, lado in _SIDES.items()
    },
    "foreign_alphabet": (
        "The grid is not in the Latin alphabet. Use --ocr tesseract with --alphabet greek or cyrillic.",
        "La cuadrícula no usa el alfabeto latino. Usa --ocr tesseract con --alphabet greek o cyrillic.",
    ),
    "no_words": (
        "No word list was found. Give one with --words or --words-file, or try --discover.",
        "No se ha encontrado una lista de palabras. Indícala con --words o --words-file, o prueba --discover.",
    ),
    "no_words_in_text": (
        "The puzzle lists no words. Give them with --words or --words-file, or try --discover.",
        "La sopa no incluye palabras. Indícalas con --words o --words-file, o prueba --discover.",
    ),
    "nothing_discovered": (
        "No word list was found, and no likely hidden word.",
        "No se ha encontrado una lista ni ninguna palabra oculta probable.",
    ),
    "region_outside": (
        "The region lies outside the page, which is {width} x {height}.",
        "La región queda fuera de la página, que mide {width} x {height}.",
    ),
    "no_tesseract": (
        "Tesseract is not installed. Install it with: apt-get install tesseract-ocr tesseract-ocr-spa",
        "Tesseract no está instalado. Instálalo con: apt-get install tesseract-ocr tesseract-ocr-spa",
    ),
    "no_tesseract_language": (
        "Tesseract lacks the language {language}. Install it with: apt-get install tesseract-ocr-{language}",
        "A Tesseract le falta el idioma {language}. Instálalo con: apt-get install tesseract-ocr-{language}",
    ),
    "tesseract_failed": ("Tesseract failed: {cause}", "Tesseract ha fallado: {cause}"),
    "no_list_reader": (
        "The list reader's model is missing: reinstall sopaletras, or give the words.",
        "Falta el modelo que lee las listas: reinstala sopaletras o indica las palabras.",
    ),
    # Running
    "no_memory": ("There is not enough memory for this page.", "No hay memoria suficiente para esta página."),
    "internal_error": (
        "The page could not be read because of a fault in sopaletras ({cause}).",
        "No se ha podido leer la página por un fallo de sopaletras ({cause}).",
    ),
    "timed_out": (
        "The page took longer than its time limit of {seconds} s (--page-timeout).",
        "La página ha superado su límite de {seconds} s (--page-timeout).",
    ),
    "worker_died": ("The worker that was reading this page died.", "El proceso que leía esta página ha muerto."),
    "no_cluster": (
        "No Dask scheduler with a worker answers at {address}.",
        "Ningún planificador de Dask con trabajadores responde en {address}.",
    ),
    "needs_extra": (
        "This needs an optional extra: install sopaletras with [{extra}].",
        "Hace falta un extra opcional: instala sopaletras con [{extra}].",
    ),
    "cannot_write": ("Cannot write {path}: {cause}.", "No se puede escribir {path}: {cause}."),
    "overwrites_input": (
        "{path} is an input, and is never overwritten. Choose another name.",
        "{path} es una entrada y nunca se sobrescribe. Elige otro nombre.",
    ),
    "kept_edits": (
        "{path} already exists with other content, and was kept. Delete it to write it anew.",
        "{path} ya existe con otro contenido y se ha conservado. Bórralo para escribirlo de nuevo.",
    ),
    "interrupted": (
        "Interrupted. The same command goes on from the finished pages.",
        "Interrumpido. El mismo comando continúa desde las páginas terminadas.",
    ),
    "cannot_listen": ("Cannot listen on port {port}: {cause}.", "No se puede escuchar en el puerto {port}: {cause}."),
    # Calls
    "bad_choice": ("{name} must be one of {choices}, not {value}.", "{name} debe ser uno de {choices}, no {value}."),
    "bad_number": ("{name} must be greater than 0.", "{name} debe ser mayor que 0."),
    "bad_region": (
        "A region is X,Y,W,H, with a width and a height above 0.",
        "Una región es X,Y,W,H, con ancho y alto mayores que 0.",
    ),
    "bad_pages": (
        "Pages count from 1, and are written as in 3-10,15.",
        "Las páginas se cuentan desde 1 y se escriben como en 3-10,15.",
    ),
    "format_clash": (
        "--format {format} does not agree with the name {path}.",
        "--format {format} no concuerda con el nombre {path}.",
    ),
    "alphabet_needs_tesseract": (
        "The built-in reader knows only the Latin alphabet: add --ocr tesseract.",
        "El lector integrado solo conoce el alfabeto latino: añade --ocr tesseract.",
    ),
    # The web page
    "busy": (
        "The server is busy. Try again in a moment.",
        "El servidor está ocupado. Vuelve a intentarlo en un momento.",
    ),
    "wrong_host": (
        "Open this server by the address that it printed.",
        "Abre este servidor con la dirección que ha mostrado.",
    ),
    "wrong_origin": ("Requests from other sites are refused.", "No se aceptan peticiones de otros sitios."),
    "wrong_key": (
        "The key is missing or wrong. Scan the QR code again.",
        "Falta la clave o no es correcta. Vuelve a escanear el código QR.",
    ),
    "serving": (
        "Open {url} in a browser. Ctrl-C stops the server.",
        "Abre {url} en un navegador. Ctrl-C detiene el servidor.",
    ),
    # Results
    "found": (
        "The word {word} starts at position ({row},{column}) and runs {direction}.",
        "La palabra {word} está ubicada partiendo de la posición ({row},{column}) {direction}.",
    ),
    "hint": (
        "The word {word} starts at position ({row},{column}).",
        "La palabra {word} empieza en la posición ({row},{column}).",
    ),
    "not_found": ("The word {word} was not found.", "La palabra {word} no se ha encontrado."),
    "suggestion": (
        "It may be {text}, which starts at ({row},{column}) and runs {direction}.",
        "Podría ser {text}, que parte de ({row},{column}) {direction}.",
    ),
    "right": ("to the right", "hacia la derecha"),
    "left": ("to the left", "hacia la izquierda"),
    "up": ("upward", "hacia arriba"),
    "down": ("downward", "hacia abajo"),
    "up-right": ("diagonally up and to the right", "en forma de diagonal superior derecha"),
    "up-left": ("diagonally up and to the left", "en forma de diagonal superior izquierda"),
    "down-right": ("diagonally down and to the right", "en forma de diagonal inferior derecha"),
    "down-left": ("diagonally down and to the left", "en forma de diagonal inferior izquierda"),
    "leftover": ("Leftover letters: {letters}", "Letras sobrantes: {letters}"),
    "unsure": ("Unsure cells: {cells}", "Casillas dudosas: {cells}"),
    "page": ("{source}, page {page}", "{source}, página {page}"),
    "puzzle": ("Puzzle {number}", "Sopa {number}"),
    "saved": ("Saved {path}", "Guardado en {path}"),
    "summary": (
        "Pages: {pages}. Solved: {solved}. With no puzzle: {skipped}. To check by eye: {doubtful}.",
        "Páginas: {pages}. Resueltas: {solved}. Sin sopa: {skipped}. Para revisar: {doubtful}.",
    ),
    "check": ("Check {source}: {pages}", "Revisa {source}: {pages}"),
    "answers": ("Answers", "Soluciones"),
}
_CONTROL = re.compile("[\x00-\x1f\x7f-\x9f\u2028\u2029\u202a-\u202e\ud800-\udfff]")


def say(notice: Notice, lang: str) -> str:
    return _CATALOGUE[notice.key][lang == "es"].format(**notice.values)


def text(key: str, lang: str, **values: str | int) -> str:
    return say(Notice(key, values), lang)


def printable(line: str) -> str:
    """A file name or a word may hold control characters, which must not drive the terminal."""
    return _CONTROL.sub(lambda match: match[0].encode("unicode_escape").decode(), line)


def default_language() -> str:
    names = (os.environ.get(variable) for variable in ("LC_ALL", "LC_MESSAGES", "LANG"))
    name = next(filter(None, names), "")
    if not name and os.name == "nt":
        name = locale.getlocale()[0] or ""
    return "es" if re.match(r"es($|[_.@-])|spanish", name, re.IGNORECASE) else "en"
