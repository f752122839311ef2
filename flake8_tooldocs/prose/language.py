"""Telling English from other languages, so that English phrase rules can stay silent."""

from __future__ import annotations

import unicodedata

# The opening of a text settles its language.
_SAMPLE_LENGTH = 1000
_CONVINCING = 6
_PUNCTUATION = ".,;:!?()[]{}<>*\"'`“”‘’«»¿¡…"

# Left out because other languages use them too: a, an, in, is, of, to, on, as, at, do, was, for.
_ENGLISH = frozenset(
    "the and with from this that these those it its are be by or not if when which you your "
    "will can should must has have does into about than then only each every any all "
    "get gets returns return use uses used using given list lists search create delete update "
    "fetch find show read write send current specified available new".split()
)
_SHARED = frozenset("a an in is of to on as at for no".split())

# Function words, and the verbs and nouns that tool descriptions are made of. No English word,
# and no common abbreviation, may be listed. Accented words are recognised by their letters.
_FOREIGN = frozenset(
    # German
    "der das dem ein eine einen einem einer eines und oder nicht ist sind wird werden von vom zum "
    "zur zu auf aus bei nach fuer ueber alle aller diese dieses wenn nur sich ab als anhand "
    "gibt liefert ruft holt sucht suche suchen erstellt erstellen listet zeigt sendet senden liest "
    "lesen schreibt berechnet abrufen abfragen anzeigen auflisten anlegen aktualisiert aktuelle "
    "aktuellen aktuelles neue neuen neues datei dateien daten wetter kunden benutzer nachricht "
    "neu startet stoppt setzt sendet speichert speichern addiert zwei zahlen kann keine kein des "
    "bestellung rechnung kunde konto seite zeigen holen finden findet liefern starten senden "
    # French
    "deux nombres additionne effectue permet trouve trouver modifie donne "
    "le les une des du et ou avec dans sur ce cette ces qui que pas sont selon tous "
    "toutes leur depuis renvoie retourne recherche rechercher cherche obtenir obtient envoie "
    "envoyer supprime supprimer affiche afficher ajoute ajouter liste lister calcule lire fichier "
    "fichiers utilisateur ville actuelle nouveau nouvelle commande commandes "
    # Spanish and Portuguese
    "los las una unos unas del por para con como este esta sobre desde entre todos todas "
    "um uma pelo pela ao aos na nas nos em seu sua obtiene obtener devuelve busca buscar crea "
    "crear cria criar elimina eliminar envia enviar lista listar muestra mostra consulta consultar "
    "calcula calcular retorna obter actualiza atualiza archivo archivos arquivo arquivos usuario "
    "usuarios datos dados ciudad cidade clima tiempo pedido pedidos cliente clientes nuevo nueva "
    "atual mensaje mensagem estado mais maior menor valores "
    "suma soma dois duas guarda guardar agrega adiciona genera generar gera gerar ejecuta executa "
    "verifica encuentra encontra escribe cuenta conta servidor precio correo tarea tarefa "
    # Italian and Romanian
    "somma numeri esegue esegui aggiunge aggiungi trova scrive cancella elenco meteo ogni tra "
    "il gli di della delle dei degli dello nel nella dal dalla sul sulla alla che uno questo "
    "tutti tutte restituisce ottiene ottieni cerca invia elenca recupera calcola aggiorna legge "
    "utente dati corrente attuale nuovo ordini pentru unui unei sau "
    # Dutch and Scandinavian
    "het een voor naar niet zijn wordt deze uit bij aan geeft haalt haal zoekt zoek zoeken maakt "
    "maak stuurt verstuurt verwijdert toont ophalen terug huidige nieuwe bestand gebruiker "
    "och att ett av og til fra som ikke inte hent henter returnerar returnerer skapar opretter "
    "worden heeft alleen opgegeven ongeldig om tot uw "
    "twee telt getallen leest schrijft voegt berekent zet geef lijst gegevens nieuw ook geen "
    # Polish, Czech and Croatian
    "dodaje dodaj dwie liczby lista jako czy tego wszystkie konta klienta "
    "dla nie jest oraz lub przez ze za od po pobiera pobierz zwraca wyszukuje wyszukaj szuka "
    "tworzy usuwa zapisuje sprawdza plik pliku dane podanego nowy nowe nebo podle seznam "
    # Turkish, Finnish and Hungarian
    "bir ve ile bu veya olarak getirir getir listeler listele arar siler verir yapar eder hava "
    "durumunu belirtilen verilen yeni dosya ja tai hakee hae palauttaa luo egy az vagy "
    # Indonesian, Malay, Tagalog and Swahili
    "yang dan untuk dari dengan ini itu atau tidak ke pada dalam berdasarkan semua sebuah daftar "
    "mendapatkan mengambil mencari membuat menghapus mengirim menampilkan mengembalikan membaca "
    "menghitung dua angka adalah bukan akan dapat saat oleh jika "
    "ambil cari buat hapus kirim tampilkan cuaca pengguna baru ang mga kwa ya".split()
)
# Short words that English text uses as names or codes, so they prove nothing alone.
_WEAKLY_FOREIGN = frozenset(
    "de la el en un die den mit da e y o w z se si al op van met com te kan non est au aux par "
    "do dos im cu pour".split()
)
_FOREIGN_ENDINGS = tuple(
    "tung lung nung rung dung gung ungen keit heit zione zioni cion ciones mente iert ieren lijk "
    "ingen uje aje anie enie ych nya kan lari leri izar izza ados adas idos idas".split()
)
# Letter pairs that English spelling all but lacks.
_FOREIGN_PAIRS = frozenset("cz sz rz dz ij aa uu jk kj zw zy".split())


def is_english(text: str) -> bool:
    """Tell whether ``text`` is English. A text with no sign of another language is."""
    text = unicodedata.normalize("NFC", text)  # macOS tools may save accents separately.
    sample = text[:_SAMPLE_LENGTH]
    words = [word.strip(_PUNCTUATION) for word in (_unquoted(sample) or sample).split()]
    english = foreign = 0.0
    for position, word in enumerate(words):
        lowered = word.lower()
        if lowered in _ENGLISH:
            english += 1
        elif lowered in _SHARED:
            english += 0.3
        elif position and word[:1].isupper():
            # Most likely a name or an acronym: "Los Angeles", "Zürich", "DES".
            foreign += _foreignness(lowered) * 0.3
        else:
            foreign += _foreignness(lowered)
        if word.isascii() and word.isalpha():
            english += 0.08
        if english > _CONVINCING and not foreign:
            return True
    return foreign < 0.8 or foreign < english


def _unquoted(text: str) -> str:
    """Drop what stands in quotes or backticks: examples may be in any language."""
    text = f" {text} ".replace("“", '"').replace("”", '"')
    if " '" in text or "('" in text:
        for mark in " (),.;:":
            text = text.replace(f"{mark}'", f'{mark}"').replace(f"'{mark}", f'"{mark}')
    for quote in '"`':
        parts = text.split(quote)
        if len(parts) % 2:
            text = " ".join(parts[::2])
    return text.strip(" " + _PUNCTUATION)


def _foreignness(word: str) -> float:
    """Weigh one lower-case word as a sign of another language."""
    if word.isascii():
        if word in _FOREIGN or word[:2] in ("l'", "d'"):
            return 1
        if word in _WEAKLY_FOREIGN:
            return 0.45
        return _foreign_spelling(word) if len(word) > 3 and word.isalpha() else 0
    letters = [letter for letter in word if letter > "\x7f" and letter.isalpha()]
    if word in _LOANWORDS or letters in ([], ["µ"], ["μ"]):
        return 0
    # Scripts written without spaces pack many words into one.
    return max(1, sum(letter >= "\u0e00" for letter in letters) / 2)


def _foreign_spelling(word: str) -> float:
    if len(word) > 6 and word.endswith(_FOREIGN_ENDINGS):
        return 0.8
    if not _FOREIGN_PAIRS.isdisjoint(map(str.__add__, word, word[1:])):
        return 0.45
    # Few English words end in these vowels; most Italian, Spanish and Indonesian ones do.
    return 0.28 if word[-1] in "aiou" else 0


_LOANWORDS = frozenset("café cafés résumé résumés naïve façade pokémon cliché entrée".split())
