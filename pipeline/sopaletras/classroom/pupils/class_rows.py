"""What a row of a class list is, by its words: a header, a title or a sum."""

import re

from sopaletras.values.letters import fold


def _set(words: str) -> frozenset[str]:
    return frozenset(words.split())


# English, Spanish, Catalan, French, German, Italian and Portuguese, as `fold` has them.
_NAME = _set(
    "NAME NAMES SURNAME SURNAMES FORENAME FORENAMES FIRSTNAME LASTNAME FULLNAME"
    " NOMBRE NOMBRES APELLIDO APELLIDOS NOM NOMS COGNOM COGNOMS PRENOM PRENOMS"
    " VORNAME NACHNAME FAMILIENNAME NOME COGNOME SOBRENOME APELIDO APELIDOS"
)
_PUPIL = _set(
    "PUPIL PUPILS STUDENT STUDENTS CHILD CHILDREN LEARNER LEARNERS ESTUDIANTE"
    " ESTUDIANTES ALUMNO ALUMNA ALUMNOS ALUMNAS ALUMNADO ALUMNE ALUMNES ELEVE ELEVES"
    " SCHULER ALUNO ALUNOS ALUNNO ALUNNI"
)
_NAME_PART = _set(
    "FIRST MIDDLE LAST GIVEN FAMILY FULL LEGAL COMPLETO COMPLETOS COMPLET PRIMER"
    " SEGUNDO PRIMERO SEGON PATERNO MATERNO FAMILLE 1 2 1ER"
)
_LINK = _set("AND OF THE S Y I DE DEL LA LOS L ET DO")
_OTHER_COLUMN = _set(
    "NO NUM NUMBER NUMERO ID DNI NOTE NOTES NOTA NOTAS COMMENT COMMENTS REMARKS"
    " OBSERVACIONES DOB BIRTH BIRTHDAY BORN DATE FECHA NACIMIENTO AGE EDAD SEX SEXO"
    " GENDER EMAIL CORREO PHONE TELEFONO CLASS CLASE GROUP GRUPO CURSO SCORE"
    " MEDICAL HEALTH ALLERGIES DIAGNOSIS NEEDS INFO DETAILS DIAGNOSTICO ALERGIAS"
)
_TITLE = _set(
    "CLASS CLASE CLASSE KLASSE GRADE GRADO YEAR CURSO GROUP GRUPO SECTION PERIOD ROOM"
    " LIST LISTA LISTADO ROSTER REGISTER PRIMARIA SECUNDARIA INFANTIL ESO SCHOOL"
    " COLEGIO TEACHER PROFESOR PROFESORA TUTOR TUTORA BOYS GIRLS"
)
_SUM = _set(
    "POINTS POSSIBLE PUNTOS POSIBLES TOTAL TOTALS TOTALES AVERAGE MEAN MEDIAN MEDIA"
    " PROMEDIO MAXIMUM MAXIMA SCORE PUNTUACION WEIGHT OUT DUE DATE FECHA"
)
_QUALIFIER = _set(
    "MAX MY OUR MI FIRST SECOND THIRD FOURTH FIFTH SIXTH PRIMERO SEGUNDO TERCERO"
    " CUARTO QUINTO SEXTO"
)
_ERROR = re.compile(r"#[^\W\d]/[^\W\d]|#[^\s,;]+[!?]")  # of a spreadsheet's formula
_EITHER_SEX = re.compile(
    r"/(as?|in)\b|\((as?|s|e)\)|\((?=[^)]*,)[^)]*\)", re.IGNORECASE
)


def _words(cell: str) -> list[str]:
    spaced = re.sub(r"(?<=[a-z])(?=[A-Z\d])", " ", _EITHER_SEX.sub("", cell))
    return list(filter(None, map(fold, re.split(r"[\W_]+", spaced))))


def name_columns(row: list[str]) -> list[int]:
    """Those whose heading says that they hold a pupil's name, or part of one.

    "Parent's name" does not, and "Alumno A" is a pupil.
    """
    headings = [set(_words(cell)) for cell in row]
    allowed = _NAME | _PUPIL | _NAME_PART | _LINK
    named = [at for at, own in enumerate(headings) if own & _NAME and own <= allowed]
    return named or [
        at for at, words in enumerate(headings) if words and words <= _PUPIL
    ]


def names_other_columns(row: list[str]) -> bool:
    """Whether it has a heading that we know, such as "Date of birth"."""
    headings = (set(_words(cell)) - _LINK for cell in row)
    return any(words and words <= _OTHER_COLUMN for words in headings)


def is_error(cell: str) -> bool:
    return bool(_ERROR.fullmatch(cell))


def is_no_pupil(name: str) -> bool:
    """Whether it is a title such as "Class 4B", or a gradebook's "Points Possible".

    Clase and Lista are surnames too, so one such word alone does not tell.
    """
    words = _words(name)
    others = set(words) - _TITLE - _SUM - _PUPIL - _LINK - _QUALIFIER
    if name.endswith(":") or re.fullmatch(r"\d\s*[º°.]?\s*[^\W\d]", name):
        return True
    if _TITLE.intersection(words) and re.search(r"\d|:|['’]s |\b[^\W\d]$", name):
        return True
    if set(words) - _LINK in ({"TEST", "STUDENT"}, {"ESTUDIANTE", "PRUEBA"}):
        return True
    has_such_word = not (_TITLE | _SUM).isdisjoint(words)
    return has_such_word and all(word.isdecimal() for word in others)
