"""The few closed word lists that linking needs. Other languages work without them, on the remaining evidence."""

from monitoring.text.cleaning import fold


def _listed(words: str) -> frozenset[str]:
    return frozenset(fold(words).split())


PERSON_KINDS = _listed("""
    person people actor actress director guest host presenter speaker player coach manager referee athlete driver
    candidate politician author writer singer musician comedian
""")
WORK_KINDS = _listed("film movie short documentary series show play book album")

ARTICLES = _listed("""
    the a an ο η το οι τα ένας μια ένα le la les l un une el los las una il lo i gli der die das ein eine o os as
    um uma de het een
""")
# They come before an ordinary noun, and seldom before a title.
DETERMINERS = _listed("""
    a an my your our his her their some any much ένα μια λίγο un une mon ma notre una mi nuestro nuestra um uma meu
    minha mio mia ein eine einer einem einen mein meine meiner unser unsere kein keine een mijn
""")
CONJUNCTIONS = _listed("and n και κι kai ki et und y")
NAME_SUFFIXES = _listed("jr sr ii iii")

# What a work is called, and what is said around one.
WORK_NOUNS = _listed("""
    film movie documentary doc feature picture debut series drama comedy thriller
    ταινία ταινίας ταινιάρα έργο ντοκιμαντέρ σειρά κωμωδία tainia tainias tainiara
    película peli documental serie filme documentário documentaire pellicola films filmu filmi filmen фильм
""")
WORK_WORDS = WORK_NOUNS | _listed("""
    movies screening screenings premiere trailer cast starring stars directed director screenplay scene ending
    sequel episode season saw seen watched rewatch wins won nominated nominee
    προβολή πρεμιέρα σκηνοθεσία σκηνοθέτης σενάριο σκηνή φινάλε είδα είδαμε είδατε δω δείτε βραβείο provoli eida
    estreno proyección elenco reparto temporada gana ganó estreia séance projection réalisateur regista proiezione
    regie regisseur kino vorstellung gesehen
""")
NEW_WORDS = _listed("""
    new latest newest νέα νέο νέος καινούργια καινούργιο καινούριο καινούρια καινούριος καινούργιος
    nueva nuevo última nouveau dernier nuovo ultimo novo neue neuen neuer nieuwe
""")
OF_WORDS = _listed("by from of του της tou tis ths de del di do da von van")

# What accounts add to the name of the person or work that they speak for.
HANDLE_AFFIXES = sorted(_listed("the real official its iam im mr mrs ms dr movie film tv show fc"))

# Languages in which a name keeps its form whatever its role in the sentence.
UNINFLECTED_LANGUAGES = _listed("en es pt fr it nl ca gl id ms tl und")
