"""Messages for command-line and operating-system errors, in the user's language."""

import errno

import typer

from piramides.locales import Words
from piramides.rules import GameError

_ERROR_CODE_OF_ERRNO = {
    errno.ENOENT: "no_such_file",
    errno.ENOTDIR: "no_such_file",
    errno.EEXIST: "not_a_folder",
    errno.EISDIR: "is_a_folder",
    errno.EACCES: "no_permission",
    errno.EPERM: "no_permission",
    errno.EROFS: "no_permission",
    errno.ENOSPC: "disk_full",
}


class UsageError(GameError):
    """A command was given invalid arguments. The exit status is 2."""


def explain(error: Exception, words: Words) -> str:
    """Return the message for a `GameError`, an `OSError` or an error from Typer."""
    if isinstance(error, GameError):
        return words.error(error)
    if isinstance(error, OSError):
        code = _ERROR_CODE_OF_ERRNO.get(error.errno or 0, "system")
        cause = GameError(code, reason=error.strerror or error)
        if error.filename is None:
            return words.error(cause)
        return words("error.in_file", file=error.filename, cause=cause)
    return f"{words.error(_usage_error(error))} {words('help.see_help')}"


def _usage_error(error: Exception) -> UsageError:
    """Convert an error from Typer, which is in English only, into one that we can translate."""
    # Typer exports no classes for an unknown option or a misused one. Both errors name the
    # option, and only the first has `possibilities`.
    if option := getattr(error, "option_name", None):
        if not hasattr(error, "possibilities"):
            return UsageError("option_value", option=option)
        if error.possibilities:
            return UsageError("misspelt_option", option=option, guesses=sorted(error.possibilities))
        return UsageError("unknown_option", option=option)
    if isinstance(error, typer.BadParameter) and (parameter := error.param):
        option = parameter.opts[0]
        if parameter.required and not error.message:  # A rejected value comes with a reason.
            return UsageError(f"missing_{parameter.name}")
        metavar = getattr(parameter, "metavar", None) or ""
        if "|" in metavar:
            return UsageError("option_choice", option=option, choices=metavar.split("|"))
        if ".." in metavar:
            least, most = metavar.split("..")
            return UsageError("option_range", option=option, least=least, most=most)
        if metavar in ("number", "count"):
            return UsageError(f"option_{metavar}", option=option)
    return UsageError("usage", reason=error)
