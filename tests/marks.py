"""Fill in a markbook's form from a round's printed answers, as a teacher would."""

import csv
from pathlib import Path

from pages import kit_json


def right_letters(folder, number):
    letters = {}
    for question in kit_json(Path(folder, f"round-{number:02}"))["questions"]:
        (name,) = question["players"]
        letters[name] = letters.get(name, "") + question["answer"]
    return letters


def spoil(letters):
    return "".join("B" if letter == "A" else "A" for letter in letters)


def read_rows(path="form.csv"):
    with open(path, encoding="utf-8-sig", newline="") as file:
        return list(csv.DictReader(file))


def write_rows(rows, path="form.csv"):
    with open(path, "w", encoding="utf-8", newline="") as file:
        writer = csv.DictWriter(file, rows[0])
        writer.writeheader()
        writer.writerows(rows)


def fill_form(run, folder, number, cells):
    """Write a round's form, and change the cells that are given for each name."""
    run("markbook", folder, "--round", number, "--out", "form.csv")
    write_rows([row | cells.get(row["name"], {}) for row in read_rows()])


def mark_round(run, folder, number, cells, status=0):
    fill_form(run, folder, number, cells)
    return run("markbook", folder, "--round", number, "--read", "form.csv", status=status)
