import pytest

from flake8_tooldocs.prose.sentences import split_sentences


def test_sentences_come_back_unwrapped_and_without_markup():
    text = """Find a parcel by its
        number. Is it late? Say so!

        Returns:
            - the depot
            - the weight
    """
    assert split_sentences(text) == [
        "Find a parcel by its number.",
        "Is it late?",
        "Say so!",
        "the depot",
        "the weight",
    ]


@pytest.mark.parametrize(
    "text", ["", " \n ", "...", "Returns:", "## Usage", "Notes\n-----", "**Use**"]
)
def test_no_sentence(text):
    assert split_sentences(text) == []


@pytest.mark.parametrize(
    "text",
    [
        "Find a parcel",
        "Find a parcel, e.g. Box 12, i.e. The big one.",
        "Needs v1.2 or 3.5 of the client.",
        "Reads config.yaml and README.md from os.path.",
        "See https://example.com/a.b?c=d or write to a.b@example.com for access.",
        "Lists boxes, tubes, etc. in one depot.",
        "Asks Dr. Lee or J. Smith about U.S. customs.",
        "Accepts .csv and .json files.",
        "Takes a, b, ... and so on.",
        "Find a parcel by the number\nprinted on its label.",
        "Find a parcel in\nBerlin.",
        "Find every parcel that left any of the northern depots before last\nTuesday morning.",
        "- an item that is wrapped\n  over two lines",
        "Sucht ein Paket, z.B. Nummer 12.",
        "Usage\n=====\nFind a parcel.",
    ],
)
def test_one_sentence(text):
    assert len(split_sentences(text)) == 1


@pytest.mark.parametrize(
    "text",
    [
        "Find it. Weigh it. Send it.",
        "find it. weigh it. send it.",
        'Say "found." Weigh it (in grams). Send it.',
        "Lists boxes, tubes, etc. Needs v1.2. Reads config.yaml.",
        "Waits 500 ms. Retries up to 3. Gives up.",
        "Uses plan B. Returns the id. Never fails.",
        "Ships within the U.S. Returns the id. Never fails.",
        "Find a parcel.Use it for tracking.Returns the depot.",
        "Takes the number. `depot` is optional. 3 tries are made.",
        "Find it\n\nWeigh it\n\nSend it",
        "Find a parcel\nReturns its depot\nNever changes anything",
        "Find a parcel\nCost: one credit\nLimit: ten a minute",
        "- find\n* weigh\n• send",
        "1. Find it\n2. Weigh it\n3) Send it",
        "查找包裹。返回重量！需要编号吗？",
        "查找包裹.返回重量.需要编号.",
        "查找包裹\n返回重量\n需要编号",
        "荷物を探します。「重さ」を返します。番号が必要です。",
        "소포를 찾습니다. 무게를 반환합니다. 번호가 필요합니다.",
        "पार्सल खोजें। वज़न बताएँ। भेज दें।",
        "ابحث عن الطرد. هل تأخر؟ أرسله.",
        "Находит посылку. Возвращает вес. Ничего не меняет.",
        "Busca un paquete. ¿Llega tarde? ¡Avisa!",
    ],
)
def test_three_sentences(text):
    assert len(split_sentences(text)) == 3


@pytest.mark.parametrize("unit", ["a", " ", "(", ".", "a.", ".)"])
def test_a_very_long_run(unit):
    assert len(split_sentences("Go " + unit * 25_000)) == 1


def test_thai_sentences_are_separated_by_spaces():
    assert len(split_sentences("ค้นหาคำสั่งซื้อ ใช้สำหรับการจัดส่ง ห้ามใช้คืนเงิน")) == 3
