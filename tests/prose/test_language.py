import unicodedata

import pytest

from flake8_tooldocs.prose.language import is_english

ENGLISH = """
Get weather.
List orders
Ping
Roll a die.
Restart nginx pod
Convert EUR to USD.
Encrypt with DES.
De-duplicate rows
Weather in Los Angeles or Las Vegas.
Trains from Zürich to São Paulo.
Book a café table.
Plot y against x.
Latency in µs.
Translate a phrase such as "wo ist der Bahnhof" into English.
Greet someone with 'bonjour tout le monde' or 'hola a todos'.
Search by city name, such as 北京 or 上海.
Look up the code postal of a French town.
Run ls -la
Set the locale to en or de.
Kenya county lookup
Samsung TV power toggle
Send mail 📧
"""
OTHER = """
Estado do cache local.
Itens mais usados.
查询天气
使用 order_id 查询订单 status
Get 请求指定的 URL
注文を検索します
주문 목록 조회
Получить список заказов по user_id
Λήψη καιρού
احصل على الطقس
मौसम बताएँ
ค้นหาคำสั่งซื้อ
Gibt das aktuelle Wetter zurück.
Bestellung per order_id abrufen
Listet offene Tickets in Jira
Startet den Docker Container neu.
Rechnung als PDF exportieren
Renvoie la météo d'une ville.
Liste les commandes du client
Créer un ticket Jira
Obtiene el clima de una ciudad.
Busca pedidos por customer_id
Suma dos números
Reinicia el servidor web
Retorna o saldo da conta.
Cria um pull request no GitHub
Restituisce il meteo di una città.
Somma due numeri interi
Haalt het weer op.
Telt twee getallen op.
Pobiera pogodę dla miasta.
Dodaje dwie liczby
Bir şehrin hava durumunu getirir.
Siparişleri listeler
Mendapatkan cuaca untuk sebuah kota.
Menjumlahkan dua angka
Lấy thông tin thời tiết.
Hämtar vädret för en stad.
Vrátí seznam objednávek.
Hakee kaupungin sään.
"""


@pytest.mark.parametrize("text", ["", *ENGLISH.strip().splitlines()])
def test_english(text):
    assert is_english(text)


@pytest.mark.parametrize("text", OTHER.strip().splitlines())
def test_other_languages(text):
    assert not is_english(text)


def test_english_section_titles_do_not_make_a_text_english():
    assert not is_english("查询订单。\n\nArgs:\n    order_id: 订单编号\n\nReturns:\n    dict")


def test_separate_accents_make_no_difference():
    assert not is_english(unicodedata.normalize("NFD", "Récupère les données météo."))
