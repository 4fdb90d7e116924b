#' Refuse data with a row for each screen of a trial
#'
#' lab.js, jsPsych and Gorilla write those. They would pass for trials with no
#' answer, and put every earlier trial at the wrong lag. Such a row repeats the
#' stimulus beside it, or has one that nobody rates, as a fixation cross does.
#'
#' @param trials List from `new_trials()`.
#' @param call Environment of the function that the user called.
#' @param valued Flag: can a stimulus pull without ever being rated?
#' @noRd
check_not_screens <- function(trials, call, valued = FALSE) {
  rated <- !is.na(trials$rating)
  if (sum(rated) < 20 || mean(rated) > 0.75 || length(trials$stimuli) < 3) {
    return(invisible())
  }
  showing <- cumsum(differs(trials$cell))
  screen <- !rated & showing %in% showing[rated]
  if (!valued) screen <- screen | !trials$stimulus %in% trials$stimulus[rated]
  if (mean(c(FALSE, screen)[which(rated)]) > 0.4) {
    abort_judgr("screens", c(
      "A trial seems to have several rows, such as one for each screen.",
      x = "Row {trials$row[screen][[1]]} and {sum(screen) - 1} more have no
           answer, and repeat a trial or show what nobody rates.",
      i = "Keep one row for each trial: that of the screen that asks for the
           answer, whether or not one was given. A prime or a standard can be a
           column of that row."
    ), call = call)
  }
}
