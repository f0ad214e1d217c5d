"""The gauntlet: the four leagues, and one seat beside teammates that fail in different ways."""

from cogas.game import Field

FOUR_SCORE = "polyworld-four-score"

FIELDS = {
    "singles": Field(about="All eight seats."),
    "doubles": Field(about="Four seats, beside four bundled players.", seats=4, mates="bundled"),
    "beside-bundled": Field(about="One seat, beside seven bundled players.", seats=1, mates="bundled"),
    "beside-baseline": Field(about="One seat, beside seven Slankys.", seats=1, mates="baseline"),
    "four-score": Field(
        about="One seat of FourScore, among 31 bundled players.",
        seats=1,
        mates="bundled",
        rivals=["bundled"],
        variant=FOUR_SCORE,
    ),
    "four-score-team": Field(
        about="A team of FourScore, against three bundled ones.", rivals=["bundled"], variant=FOUR_SCORE
    ),
    "beside-idle": Field(about="One seat, beside mates that never move.", seats=1, mates="idle"),
    "beside-hoarders": Field(about="One seat, beside mates that take hearts and keep them.", seats=1, mates="hoarder"),
    "beside-crowders": Field(
        about="One seat, beside Aligners that crowd the hub and never mine.", seats=1, mates="crowder"
    ),
    "beside-random": Field(about="One seat, beside mates that act at random.", seats=1, mates="random", held_out=True),
    "beside-spenders": Field(
        about="One seat, beside mates that align and scramble but never mine.", seats=1, mates="spender", held_out=True
    ),
    "beside-diggers": Field(
        about="One seat, beside Miners that leave out one element.", seats=1, mates="digger", held_out=True
    ),
    "beside-strangers": Field(
        about="One seat, beside a draw from all the other built-in policies.", seats=1, mates="stranger", held_out=True
    ),
    "beside-starters": Field(about="Two seats, beside six starters.", seats=2, mates="starter", held_out=True),
}
