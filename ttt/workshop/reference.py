"""The parts of the page's help that are made from the limits and the criteria themselves."""

from ttt.classroom import limits
from ttt.classroom.assignments import criteria

_FOR_A_SEARCH = [
    f"{time:g} s with {free} squares free" for free, time in limits.SEARCH_SECONDS.items()
]
LIMITS = (
    f"A file may have {limits.FILE_BYTES:,} bytes, {limits.MEMORY_MEGABYTES} MB of memory, and"
    f" {limits.LOAD_SECONDS:g} s to load. In Test, an answer may take {limits.ANSWER_SECONDS:g} s"
    f" and a console game {limits.PROGRAM_SECONDS:g} s. A move gets {', '.join(_FOR_A_SEARCH)},"
    f" and {limits.MOVE_SECONDS:g} s in a bigger game. A slow device gets more time."
    " Run has no limit on time."
)


def jobs_html() -> str:
    """Each job of a function, and each other table, with the criteria that it can have."""
    jobs = {f'job = "{name}"': job for name, job in criteria.FUNCTION_JOBS.items()}
    jobs |= {"[game]": criteria.GAME, "[stack]": criteria.STACK, "[state]": criteria.STATE}
    return "".join(
        f"<dt>{name}</dt><dd>{job.meaning}<br><code>{', '.join(job.usual + job.others)}</code></dd>"
        for name, job in jobs.items()
    )
