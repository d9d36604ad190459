"""Rendering the findings as one self-contained HTML file."""

import base64
import io
import warnings
from collections.abc import Sequence
from html import escape

import matplotlib
from matplotlib.axes import Axes
from matplotlib.figure import Figure
from matplotlib.ticker import PercentFormatter

from piramides.art.palette import PAINTS
from piramides.lab import tables
from piramides.lab.findings import Json
from piramides.locales import Words

_VARIANT_COLOURS = ("#2f74dc", "#f58a24")
_CHART_STYLE = {
    "svg.fonttype": "none",
    "svg.hashsalt": "piramides",
    "text.parse_math": False,  # A card called "$x$" is not a formula.
    "axes.spines.top": False,
    "axes.spines.right": False,
}
_CSS = """
body { max-width: 64rem; margin: auto; padding: 1rem; background: #f8f1e3; color: #2b2620;
  font: 1rem/1.4 system-ui, sans-serif; }
section { display: flex; flex-wrap: wrap; gap: 0 2rem; align-items: start; margin: 1rem 0;
  padding: 0 1rem 1rem; border-radius: 14px; background: #fff; }
h2, section p { width: 100%; }
td { white-space: nowrap; }
img { flex: 1 1 20rem; min-width: 0; width: 20rem; }
table { flex: 1 1 18rem; border-collapse: collapse; font-variant-numeric: tabular-nums; }
th, td { padding: .15rem .5rem; border-bottom: 1px solid #eee5d2; text-align: right; }
th:first-child { text-align: left; overflow-wrap: break-word; }
"""


def report(results: Json, words: Words) -> str:
    title = escape(words("lab.title.report"))
    introduction = "".join(f"<p>{escape(line)}</p>" for line in tables.introduction(results, words))
    sections = "".join(
        f"<section><h2>{escape(section.title)}</h2>"
        f"{f'<p>{escape(section.note)}</p>' if section.note else ''}"
        f'<img alt="{escape(section.title)}" src="{_chart(section, results, words)}">'
        f"{_table(section)}</section>"
        for section in tables.sections(results, words)
    )
    return (
        f'<!doctype html><html lang="{words.language}"><meta charset="utf-8">'
        '<meta name="viewport" content="width=device-width, initial-scale=1">'
        f"<title>{title}</title><style>{_CSS}</style>"
        f"<main><h1>{title}</h1>{introduction}{sections}</main></html>\n"
    )


def _table(section: tables.Section) -> str:
    head = "".join(f"<th>{escape(text)}</th>" if text else "<td></td>" for text in section.headings)
    rows = (
        f"<tr><th>{escape(label)}</th>{''.join(f'<td>{escape(cell)}</td>' for cell in cells)}</tr>"
        for label, *cells in section.rows
    )
    return f"<table><tr>{head}</tr>{''.join(rows)}</table>"


def _chart(section: tables.Section, results: Json, words: Words) -> str:
    """Draw a section's chart, and return it as an SVG data URL."""
    variants = tables.variants(results)
    with matplotlib.rc_context(_CHART_STYLE), warnings.catch_warnings():  # type: ignore[arg-type]
        warnings.filterwarnings("ignore", "Glyph")  # The browser draws the text, in its own fonts.
        figure = Figure((5.2, 0.9 + 0.28 * len(section.rows)), layout="constrained")
        axes = figure.subplots()
        if section.key == "turns":
            _plot_lengths(axes, variants, words)
        elif section.key.startswith("cards"):
            _plot_cards(axes, variants["AB".index(section.key[-1])], words)
        else:
            _plot_shares(axes, [tables.shares(variant, words)[section.key] for variant in variants])
        if len(variants) > 1 and not section.key.startswith("cards"):
            figure.legend(loc="outside right upper", frameon=False)
        svg = io.BytesIO()
        figure.savefig(svg, format="svg", metadata=dict.fromkeys(("Date", "Creator", "Type")))
    return f"data:image/svg+xml;base64,{base64.b64encode(svg.getvalue()).decode()}"


def _plot_shares(axes: Axes, series: list[dict[str, Json]]) -> None:
    height = 0.8 / len(series)
    for number, shares in enumerate(series):
        rates = [share["rate"] for share in shares.values()]
        errors = _error_bars(list(shares.values()))
        places = [row + (number + 0.5) * height - 0.4 for row in range(len(rates))]
        axes.barh(
            places, rates, height, xerr=errors, color=_VARIANT_COLOURS[number], label="AB"[number]
        )
    _label_rows(axes, list(series[0]))


def _error_bars(shares: Sequence[Json]) -> list[list[float]]:
    return [[abs(one["interval"][end] - one["rate"]) for one in shares] for end in (0, 1)]


def _plot_cards(axes: Axes, variant: Json, words: Words) -> None:
    names, cards = zip(*tables.cards_by_ease(variant, words), strict=True)
    rates, rows = [card["rate"] for card in cards], range(len(cards))
    axes.axvline(variant["usual_card_rate"], color="#999", linestyle="--", zorder=0)
    axes.errorbar(rates, rows, xerr=_error_bars(cards), linestyle="", color="#999", zorder=1)
    axes.scatter(rates, rows, color=[PAINTS[card["frame"]].face for card in cards])
    axes.set_xlabel(words("lab.card.rate"))
    axes.margins(y=0.02)
    _label_rows(axes, list(names))


def _label_rows(axes: Axes, labels: list[str]) -> None:
    axes.set_yticks(
        range(len(labels)), [text if len(text) < 26 else text[:24] + "…" for text in labels]
    )
    axes.invert_yaxis()
    axes.xaxis.set_major_formatter(PercentFormatter(1, decimals=0))


def _plot_lengths(axes: Axes, variants: list[Json], words: Words) -> None:
    longest = max(variant["turns"]["max"] for variant in variants)
    bins = range(0, longest + (step := longest // 30 + 1) + 1, step)
    for number, variant in enumerate(variants):
        turns, games = zip(*variant["turns"]["histogram"], strict=True)
        opacity = 1 if len(variants) == 1 else 0.65
        axes.hist(
            turns,
            bins,
            weights=games,
            color=_VARIANT_COLOURS[number],
            alpha=opacity,
            label="AB"[number],
        )
    axes.set_xlabel(words("lab.turns.heading"))
    axes.set_ylabel(words("lab.games"))
