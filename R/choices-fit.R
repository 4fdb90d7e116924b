#' Scores from paired comparisons and best-worst choices
#'
#' `pairs_fit()` is for trials that ask which of two, and `best_worst_fit()` for
#' those that ask for the best and the worst of a few. Both put the items on one
#' scale, with standard errors. The design need not be complete or balanced.
#'
#' @section The model:
#' Each item that is shown makes an impression: its score, plus normal error.
#' The judge chooses the highest impression, and calls the lowest the worst. Two
#' that are close enough are a tie, if the data have any. This is Thurstone's
#' model. Without ties, a difference of 1 in score means that an average judge
#' picks the higher item 84% of the time.
#'
#' The items are a sample, so scores are drawn toward their mean of 0 as far as
#' the choices leave them in doubt. An item that always wins has a finite score.
#' Sets of items that no chain of choices links get a scale each.
#'
#' @section What to allow for:
#' * `"discrimination"`: each judge stretches the scores by a factor.
#' * `"taste"`: each judge's own lasting view of each item. It needs judges who
#'   saw an item twice.
#' * `"side"`, for pairs: a lean to the left or the right, and each judge's own.
#' * `"carryover"`, for pairs with a `trial`: a lean to the side last chosen.
#'
#' `"auto"` tries them in this order, and keeps those that clearly improve the
#' likelihood. It tries the last two only if pairs change sides, and the last
#' not if the rows seem sorted by answer.
#'
#' @param data Data frame with a row for each pair or, for best-worst, for each
#'   item that a trial showed.
#' @param left,right Columns of `data`, as bare names or strings: the two items.
#' @param chosen Column: the item that was chosen, or `"left"` and `"right"`
#'   throughout. It is `NA` for no answer. For columns of winners and losers,
#'   name the winner as both `left` and `chosen`.
#' @param participant Column of judges, or `NULL` if there is one.
#' @param trial Column. For pairs it is their order, or `NULL` if that is not
#'   known. For best-worst it tells a judge's trials apart.
#' @param ... Not used. The arguments after it must be named in full.
#' @param tie Vector: the values of `chosen` that mean a tie.
#' @param allow_for Character vector: `"auto"`, `"none"`, or terms from below.
#' @return A list of class `pairs_fit` or `best_worst_fit`, and `judgr_choices`.
#'   Read it with [item_scores()], [`raters()`][raters.judgr_choices],
#'   [`reliability()`][reliability.judgr_choices],
#'   [`tidy()`][tidy.judgr_choices], [`plot()`][autoplot.judgr_choices] and
#'   [doubts()], and write it up with [report_text()].
#' @seealso [choices_simulate()], `vignette("choices")`
#' @examples
#' set.seed(1)
#' fit <- pairs_fit(choices_simulate(items = 12, guessers = 0.15))
#' fit
#' item_scores(fit)
#'
#' best_worst_fit(choices_simulate(items = 12, trials = 10, shown = 4))
#' @export
pairs_fit <- function(data, left = "left", right = "right", chosen = "chosen",
                      participant = "participant", trial = NULL, ...,
                      tie = "tie", allow_for = "auto") {
  check_no_dots(...)
  call <- rlang::current_env()
  if (!is.atomic(tie) || anyNA(tie)) {
    abort_argument(tie, "a vector of labels", "tie", call)
  }
  data <- check_data(data)
  selections <- rlang::enquos(
    left = left, right = right, participant = participant, trial = trial
  )
  columns <- role_columns(data, selections, list(
    participant = "all the choices are one person's", trial = "it is not known"
  ), "data", call)
  columns$chosen <- find_column(data, rlang::enquo(chosen), "chosen")
  new_choices_fit(
    read_pairs(data, columns, tie, call), data, columns,
    list(tie = tie, allow_for = allow_for), match.call(), call
  )
}

#' @rdname pairs_fit
#' @param item Column of the items.
#' @param best,worst Columns that mark those items with 1 or `TRUE`, or that
#'   name them. Either may be `NULL`, or left out of some trials.
#' @export
best_worst_fit <- function(data, item = "item", best = "best", worst = "worst",
                           participant = "participant", trial = "trial", ...,
                           allow_for = "auto") {
  check_no_dots(...)
  call <- rlang::current_env()
  data <- check_data(data)
  selections <- rlang::enquos(
    item = item, best = best, worst = worst, participant = participant,
    trial = trial
  )
  columns <- role_columns(data, selections, list(
    participant = "all the choices are one person's",
    best = "only the worst was asked for", worst = "only the best was asked for"
  ), "data", call)
  new_choices_fit(
    read_best_worst(data, columns, call), data, columns,
    list(allow_for = allow_for), match.call(), call
  )
}

new_choices_fit <- function(choices, data, columns, settings, matched, call) {
  allow_for <- check_allow_for(settings$allow_for, names(choice_terms), call)
  fit <- structure(c(
    list(
      format_version = fit_format_version, call = matched, data = data,
      columns = columns, settings = settings, choices = choices
    ),
    choose_choices(choices, allow_for, !is.null(columns$trial), call)
  ), class = c(paste0(choices$kind, "_fit"), "judgr_choices"))
  messages <- doubt_messages(choices_doubts(fit))
  for (kind in intersect(c("convergence", "no_signal"), names(messages))) {
    warn_judgr(kind, "{messages[[kind]]}")
  }
  fit
}

check_choices_fit <- function(fit, call = caller_env()) {
  check_fit(fit, c("pairs_fit", "best_worst_fit"), call)
}

#' What a user should know before trusting some scores
#' @inheritParams item_scores
#' @return List of `doubt()`s.
#' @noRd
choices_doubts <- function(fit) {
  choices <- fit$choices
  unseen <- is.na(choices$set)
  guessed <- guessers(fit)
  reversed <- reversed_judges(fit)
  c(
    if (!fit$converged) {
      doubt("convergence", "The fit did not converge, so its scores may be off.
        Name fewer terms in `allow_for`.")
    },
    if (lacks_signal(fit)) {
      doubt("no_signal", "The choices hardly tell the items apart, so their
        order is mostly chance.")
    },
    if (n_sets(fit) > 1) {
      doubt("sets", "The items fall into {n_sets(fit)} sets that were never
        compared with each other. Each has its own scale, with a mean of 0, so
        compare scores only within a set.")
    },
    if (fit$faultless) {
      doubt("no_error", "No choice goes against one order, so they cannot show
        how far apart the items are. The scale is that of items with a standard
        deviation of 2.")
    },
    if (any(unseen)) {
      doubt(
        "unseen", "{sum(unseen)} item{?s} {?was/were} in no trial with an
          answer, and {?has/have} no score.",
        items = choices$items[unseen]
      )
    },
    if (any(guessed)) {
      doubt(
        "guessed", "{sum(guessed)} participant{?s} seem{?s/} to have guessed,
          and count{?s/} for little. See `raters()`.",
        choices$participants[guessed]
      )
    },
    if (any(reversed)) {
      doubt(
        "reversed", "{sum(reversed)} participant{?s} clearly chose against the
          rest, and {?is/are} counted the other way round. See `raters()`.",
        choices$participants[reversed]
      )
    }
  )
}
