#' Serial dependence: the pull of earlier trials, as a curve
#'
#' For tasks in which people reproduce an orientation, a direction, a colour or
#' a magnitude. It says how far a response is pulled toward an earlier stimulus
#' or response, and at what distance between the two that pull peaks.
#'
#' @section The model:
#' The error is the response less the stimulus, the short way round. It is the
#' sum of the person's smooth bias over the stimulus, the pull, and noise. The
#' pull is a derivative of a Gaussian in the distance from the stimulus to the
#' earlier one. Its height is the `estimate`, in the stimulus's units: positive
#' for attraction, and negative for repulsion. All of a source's lags, and all
#' levels of `by`, share the distance at which it peaks.
#'
#' People are a sample, with their own heights and peaks. With one person, the
#' tests are about that person. Each test allows for the search over the peak,
#' and is centred on other orders of the trials, so that a bias cannot pass for
#' a pull. `vignette("serial")` gives the method.
#'
#' Trim nothing: lapses and reversals count for little. Keep the row of a trial
#' with no response, since its stimulus still pulls.
#'
#' @section Stimulus or response:
#' A response lies near its stimulus, so each source alone also holds the
#' other's pull. To tell them apart, use `from = "both"`.
#'
#' @inheritParams i3_fit
#' @param rating,stimulus Columns of `data`, as bare names or strings: the
#'   response, and the true value in the same unit.
#' @param participant,trial,run Columns, or `NULL`: who responded, in what
#'   order, and any blocks with breaks between them, as in [i3_fit()].
#' @param ... Not used. The arguments after it must be named in full.
#' @param period Number: 180 for orientations and 360 for directions, or the
#'   same in radians. `NULL` is for a line.
#' @param from String: what pulls, the earlier `"stimulus"`, the earlier
#'   `"response"`, or `"both"`.
#' @param lags Whole number, up to 10: how many trials back to look.
#' @param by A column with 2 to 6 levels, between or within people, or `NULL`.
#'   The pull on a trial may then depend on that trial's level.
#' @return A list of class `serial_dependence`. Read it with
#'   [`tidy()`][tidy.serial_dependence], [individual_effects()],
#'   [`plot()`][autoplot.serial_dependence] and [doubts()], and write it up with
#'   [report_text()].
#' @seealso [serial_simulate()], [serial_plan()], `vignette("serial")`
#' @examples
#' set.seed(1)
#' trials <- serial_simulate(participants = 12, trials = 200, pull = 3)
#' fit <- serial_dependence(trials, period = 180)
#' fit
#' tidy(fit)
#' plot(fit)
#' @export
serial_dependence <- function(data, rating = "rating", stimulus = "stimulus",
                              participant = "participant", trial = "trial",
                              run = NULL, ..., period = NULL,
                              from = c("stimulus", "response", "both"),
                              lags = 1, by = NULL, range = NULL) {
  check_no_dots(...)
  call <- rlang::current_env()
  from <- check_choice(from, c("stimulus", "response", "both"))
  settings <- list(
    period = if (!is.null(period)) check_number(period, 0, open = TRUE),
    from = if (from == "both") c("stimulus", "response") else from,
    lags = check_number(lags, 1, 10, whole = TRUE), range = check_range(range)
  )
  data <- check_data(data)
  selections <- rlang::enquos(
    rating = rating, stimulus = stimulus, participant = participant,
    trial = trial, run = run
  )
  columns <- role_columns(data, selections, list(
    participant = "all the responses are one person's",
    trial = "the rows are in the order of presentation",
    run = "there were no breaks"
  ), "data", call)
  columns$by <- find_column(data, rlang::enquo(by), "by", "none are compared")
  study <- with_cycles(serial_study(data, columns, settings, call))
  fit <- structure(c(
    list(
      format_version = fit_format_version, call = match.call(), data = data,
      columns = columns, settings = settings, study = study
    ),
    estimate_serial(study)
  ), class = "serial_dependence")
  messages <- doubt_messages(serial_doubts(fit))
  for (kind in intersect(c("convergence", "misfit"), names(messages))) {
    warn_judgr(kind, "{messages[[kind]]}")
  }
  fit
}

check_serial_fit <- function(fit, call = caller_env()) {
  check_fit(fit, "serial_dependence", call)
}

#' What a user should know before trusting a curve
#' @param fit A `serial_dependence`.
#' @return List of `doubt()`s.
#' @noRd
serial_doubts <- function(fit) {
  study <- fit$study
  misfit <- misfitting(fit)
  pulls <- pull_table(fit, 0.95)
  rising <- unique(pulls$term[which(pulls$peak > 0.999 * max(fit$grid))])
  unused <- !is.na(study$error) & is.na(study$unit)
  c(
    if (!fit$converged) {
      doubt("convergence", "The fit did not converge, so its estimates may be
        off. Try fewer `lags`, or one source.")
    },
    if (nrow(misfit) > 0) {
      doubt("misfit", "A derivative of a Gaussian misses about
        {format_percent(100 * max(misfit$share), 0)} of the pull of the earlier
        {misfit$source}, so its height and peak describe it only in part. The
        plot shows its shape.")
    },
    if (length(rising) > 0) {
      doubt("no_peak", "The pull of the earlier {rising} had not peaked by a
        distance of {format_signif(max(fit$grid))}, the largest tried. The
        estimate is the pull there.")
    },
    if (vctrs::vec_unique_count(study$person[!is.na(study$unit)]) == 1) {
      doubt("one_participant", "With one participant, the tests and intervals
        are about that person alone.")
    },
    if (any(unused)) {
      doubt(
        "left_out", "{sum(unused)} response{?s} served only as context, for
          want of a level of `by`, or of {least_responses} responses by that
          person.",
        study$participants[study$person[unused]]
      )
    }
  )
}

# The sources whose pull is clearly, and by much, not of the curve's shape.
misfitting <- function(fit) {
  fit$misfit[fit$misfit$p.value < 0.005 & fit$misfit$share > 0.1, ]
}
