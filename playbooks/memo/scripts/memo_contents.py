"""What a credit memo says of a Book and its deal, by the names that a template uses."""

from datetime import date
from io import BytesIO

import matplotlib.dates
import matplotlib.pyplot as plt
from fill_template import Content, Table

from underwright import Book, money_axis
from underwright.report import Record, count, money, percent

RESULTS = {"pass": "Pass", "fail": "FAIL", "not_available": "Not known"}
DEBT_TYPES = {"mca": "Advance", "sba": "SBA loan"}
MOST_POINTS = 5


def contents_of(book: Book, deal: Record) -> dict[str, Content]:
    parsed, analytics = book.parsed, book.analytics
    basis, screening = analytics["basis"], analytics["screening"]
    rules = [[one["label"], one["requirement"], one["found"], RESULTS[one["result"]]] for one in screening["rules"]]
    questions = [
        [one["text"], book.money(one["effect"]), "Yes" if one["decisive"] else "No"] for one in analytics["questions"]
    ]
    return {
        "business": parsed["business"]["name"] or deal["name"],
        "date": day(date.today().isoformat()),
        "period": f"{day(basis['period_start'])} to {day(basis['period_end'])}",
        "recommendation": f"None is given. {verdict_of(screening)}",
        "borrower": borrower(book, deal),
        "key_figures": key_figures(book),
        "offer": offer_of(deal),
        **points_of(book, deal),
        "true_revenue": revenue_sentence(book),
        "revenue": "",
        "revenue_chart": revenue_chart(book),
        "months": months(book),
        "liquidity": "",
        "balance_chart": balance_chart(book),
        "debt": "",
        "positions": positions(book),
        "red_flags": [f"{words(one['severity'])}: {one['message']}" for one in analytics["red_flags"]] or ["None."],
        "screening": verdict_of(screening),
        "rules": Table(("Rule", "Required", "Found", "Result"), rules) if rules else "",
        "documents": documents(book),
        "checks": [one["message"] for one in (*analytics["cross_checks"], *parsed["warnings"], *basis["left_out"])],
        "questions": Table(("Question", "At stake", "Could change the result"), questions[:10])
        if questions
        else "None.",
    }


def day(iso: str | None) -> str:
    return f"{date.fromisoformat(iso):%d %b %Y}".lstrip("0") if iso else "unknown"


def words(key: str) -> str:
    return key.replace("_", " ").capitalize()


def in_pairs(facts: dict[str, object]) -> Table:
    cells = [cell for label, value in facts.items() if value not in (None, "") for cell in (label, value)]
    return Table((), [[*cells[at : at + 4], "", ""][:4] for at in range(0, len(cells), 4)])


def verdict_of(screening: Record) -> str:
    verdict = {"pass": "passes", "fail": "fails", "not_available": "cannot be fully tested against"}[
        screening["result"]
    ]
    return f"The deal {verdict} the credit policy" + (f", {screening['condition']}." if screening["condition"] else ".")


def borrower(book: Book, deal: Record) -> Table:
    business = book.parsed["business"]
    application: Record = next((one["fields"] for one in book.parsed["applications"]), {})
    asked = deal["amount_asked"] or application.get("amount_requested")
    scores = [
        f"{one['fields']['score']} ({one['bureau']})" for one in book.parsed["credit_reports"] if one["fields"]["score"]
    ]
    return in_pairs(
        {
            "Owners": ", ".join(owner["name"] for owner in book.parsed["owners"]),
            "Address": business["address"],
            "Trade": business["industry"],
            "Trading since": business["started_on"],
            "Asks for": book.money(asked) if asked else "No amount stated",
            "Use of funds": application.get("use_of_funds"),
            "Credit score": ", ".join(scores),
            "Broker": deal["broker"],
            "Status": words(deal["deal_status"]),
        }
    )


def key_figures(book: Book) -> Table:
    analytics = book.analytics
    debt, monthly = analytics["debt"], analytics["monthly_average"]
    screening = analytics["screening"]
    results = [rule["result"] for rule in screening["rules"]]
    verdict = RESULTS[screening["result"]] + ("" if screening["settled"] else ", on open questions")
    suspect = {one["document_id"] for one in book.parsed["tampering"] if one["risk"] in ("medium", "high")}
    doubted = suspect | {one["id"] for one in book.parsed["documents"] if one["status"] in ("needs_review", "failed")}
    return in_pairs(
        {
            "True revenue a month": book.money(monthly["true_revenue"]),
            "Revenue trend": words(analytics["revenue_trend"]["direction"] or "unknown"),
            "Average daily balance": book.money(analytics["average_daily_balance"]),
            "Lowest balance": book.money(analytics["lowest_balance"]),
            "Days below zero": f"{count(analytics['days_negative'])} of {analytics['days_covered']}",
            "Returned items": count(analytics["nsf_count"]),
            "Active debts": debt["active_positions"],
            "Debt payments a month": book.money(debt["monthly_payment"]),
            "Debt as share of revenue": percent(debt["holdback"]),
            "Operating cash flow in period": book.money(debt["operating_cash_flow"]),
            "Credit policy": f"Fails {results.count('fail')} of {len(results)} rules" if "fail" in results else verdict,
            "Files in doubt": f"{len(doubted)} of {len(book.parsed['documents'])}",
        }
    )


def offer_of(deal: Record) -> Content:
    offers = [one for one in deal["offers"] if one["status"] not in ("withdrawn", "expired")]
    if not offers:
        return "No offer has been saved for this deal."
    offer = offers[-1]
    amounts = {
        name: money(offer[name], offer["currency"]) for name in ("amount", "payback", "payment", "net_after_payoffs")
    }
    return in_pairs(
        {
            f"Offer {offer['number']}": amounts["amount"],
            "Factor rate": offer["factor_rate"],
            "Interest rate": offer["interest_rate"] and percent(offer["interest_rate"]),
            "Payback": amounts["payback"],
            "Payments": f"{offer['payment_count']} {offer['frequency']} of {amounts['payment']}",
            "APR": percent(offer["apr"]),
            "Cash to the borrower": amounts["net_after_payoffs"],
            "All debt to revenue": f"{percent(offer['total_holdback'])} (limit {percent(offer['max_holdback'])})",
            "Days below zero it adds": count(offer["replay"]["days_short"]),
        }
    )


def points_of(book: Book, deal: Record) -> dict[str, Content]:
    """For a memo that comes with no lists of its own."""
    rules = book.analytics["screening"]["rules"]
    failed = [rule["message"] for rule in rules if rule["result"] == "fail"]
    stips = [stip["text"] for stip in deal["stips"] if stip["status"] == "open"]
    points = {
        "strengths": [rule["message"] for rule in rules if rule["result"] == "pass" and rule["unit"] != "count"][
            :MOST_POINTS
        ],
        "risks": [*failed, *(flag["message"] for flag in book.analytics["red_flags"])],
        "conditions": stips or [stip["text"] for stip in deal["suggested_stips"]][:MOST_POINTS],
    }
    return {name: lines or ["None stated."] for name, lines in points.items()}


def revenue_sentence(book: Book) -> str:
    analytics = book.analytics
    low, high = (analytics["ranges"]["true_revenue"][end] for end in ("low", "high"))
    doubt = "" if low == high else f" Open questions leave it between {book.money(low)} and {book.money(high)}."
    unproved = " It rests on a statement that does not add up." if analytics["unreconciled"] else ""
    deposits, revenue = book.money(analytics["total_deposits"]), book.money(analytics["true_revenue"])
    return f"Of {deposits} deposited, {revenue} is true revenue.{doubt}{unproved}"


def months(book: Book) -> Content:
    amounts = ("total_deposits", "true_revenue", "debt_payments", "average_daily_balance")
    rows = [
        [
            month_name(one),
            *(book.money(one[name]) for name in amounts),
            count(one["days_negative"]),
            count(one["nsf_count"]),
        ]
        for one in book.analytics["months"]
    ]
    return Table(("Month", "Deposits", "True revenue", "Debt paid", "Avg. balance", "Days < 0", "Returns"), rows)


def month_name(month: Record) -> str:
    coverage = {"full": "", "partial": " (part)", "none": " (missing)"}[month["coverage"]]
    return f"{date.fromisoformat(month['month'] + '-01'):%b %Y}{coverage}"


def positions(book: Book) -> Content:
    rows = [
        [
            *(one["lender"], DEBT_TYPES.get(one["type"], words(one["type"])), words(one["status"])),
            f"{money(one['payment_amount'], one['currency'])} {one['frequency']}",
            *(money(one[name], one["currency"]) for name in ("monthly_payment", "estimated_balance")),
            one["returned_payment_count"],
        ]
        for one in book.parsed["positions"]
        if not one["excluded"]
    ]
    headings = ("Lender", "Type", "Status", "Payment", "A month", "Est. balance", "Returns")
    return Table(headings, rows) if rows else "The statements show no debt."


def documents(book: Book) -> Table:
    statements = [statement for account in book.parsed["accounts"] for statement in account["statements"]]
    risks = {one["document_id"]: one["risk"] for one in book.parsed["tampering"]}

    def adds_up(document: Record) -> str:
        proofs = {one["reconciled"] for one in statements if one["document_id"] == document["id"]}
        return "NO" if False in proofs else "Yes" if proofs == {True} else "Not checked"

    rows = [
        [
            one["name"] + " (left out)" * one["excluded"],
            words(one["kind"]),
            adds_up(one),
            words(risks.get(one["id"], "unassessed")),
        ]
        for one in book.parsed["documents"]
    ]
    return Table(("File", "Kind", "Adds up", "Signs of tampering"), rows)


def revenue_chart(book: Book) -> BytesIO:
    covered = [one for one in book.analytics["months"] if one["coverage"] != "none"]
    _, axes = plt.subplots(figsize=(9, 2.5))
    places = range(len(covered))
    for shift, name, colour in ((-0.15, "total_deposits", "#cbd5e1"), (0.15, "true_revenue", "#1e3a5f")):
        axes.bar(
            [at + shift for at in places], [one[name] or 0 for one in covered], 0.3, label=words(name), color=colour
        )
    axes.set_xticks(places, [month_name(one).replace(" ", "\n" if len(covered) > 7 else " ") for one in covered])
    axes.legend(ncols=2, frameon=False, loc="lower left", bbox_to_anchor=(0, 1))
    return picture_of(book, axes)


def balance_chart(book: Book) -> BytesIO:
    days, balances = book.daily_balances["date"], book.daily_balances["balance"].astype(float)
    _, axes = plt.subplots(figsize=(9, 2.5))
    axes.plot(days, balances, color="#1e3a5f", linewidth=1.3)
    axes.fill_between(days, balances, where=balances < 0, interpolate=True, color="#dc2626")
    axes.axhline(0, color="#64748b", linewidth=0.8)
    axes.xaxis.set_major_formatter(matplotlib.dates.DateFormatter("%-d %b"))
    axes.set_title("End-of-day balance", fontsize=10, fontweight="normal")
    return picture_of(book, axes)


def picture_of(book: Book, axes: plt.Axes) -> BytesIO:
    money_axis(axes, symbol=book.money(0).removesuffix("0.00"))
    picture = BytesIO()
    axes.figure.savefig(picture, dpi=170)
    return picture
