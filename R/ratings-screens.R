#' Refuse data with a row for each screen of a trial
#'
#' lab.js, jsPsych and Gorilla write those. They would pass for trials with no
#' answer, and put every earlier trial at the wrong lag. Such a row repeats the
#' stimulus beside it, or has one, like a fixation cross, that comes as often as
#' the trials and is never rated.
#'
#' @param trials List from `new_trials()`.
#' @param call Environment of the function that the user called.
#' @noRd
check_not_screens <- function(trials, call) {
  rated <- !is.na(trials$rating)
  if (sum(rated) < 20 || mean(rated) > 0.55 || length(trials$stimuli) < 3) {
    return(invisible())
  }
  count <- \(rows) tabulate(trials$stimulus[rows], length(trials$stimuli))
  cross <- count(rated) == 0 & count(!rated) > 0.9 * sum(rated)
  showing <- cumsum(differs(trials$cell))
  screen <- !rated & (cross[trials$stimulus] | showing %in% showing[rated])
  beside <- c(screen[-1], FALSE) | c(FALSE, screen[-length(screen)])
  if (mean(beside[rated]) > 0.9) {
    abort_judgr("screens", c(
      "A trial seems to have several rows, such as one for each screen.",
      x = "Row {trials$row[screen][[1]]} has no answer and is beside one that
           has, and so are {sum(screen) - 1} more.",
      i = "Keep one row for each trial: that of the screen that asks for the
           answer, whether or not one was given."
    ), call = call)
  }
}
