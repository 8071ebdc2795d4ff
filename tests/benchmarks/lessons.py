"""Time a class of 30 with a ladder of five and six questions each, beside the plain class."""

from speed import class_job, compare_jobs

from kitgen.library.load import library, load

if __name__ == "__main__":
    for name in (name for name in library() if load(name).rules.kind == "puzzle"):
        lesson = class_job(name, 30, "--ladder=5", "--questions=6")
        compare_jobs(3, {name: class_job(name, 30), "  as a lesson": lesson})
