#' Code the formulas of a mixed fit, and add what they say to the trials
#'
#' @param trials List from `new_trials()`.
#' @param data Tibble.
#' @param formulas List of `conditions` and `carryover`, from `check_formula()`.
#' @param call Environment of the function that the user called.
#' @return As `add_covariates()`.
#' @noRd
read_covariates <- function(trials, data, formulas, call) {
  by_row <- function(x) x[order(trials$row)]
  rated <- by_row(!is.na(trials$rating))
  # The pull on a run's first trial is nothing, whatever it depends on.
  counts <- list(
    conditions = rated, carryover = rated & by_row(trials$depth > 0)
  )
  formulas <- Filter(Negate(is.null), formulas)
  codings <- Map(function(formula, arg) {
    new_coding(formula, data, counts[[arg]], arg, call)
  }, formulas, names(formulas))
  trials <- add_covariates(trials, data, codings, call, rated)
  for (arg in names(codings)) environment(trials$codings[[arg]]$terms) <- NULL
  trials
}

#' Add to the trials what some codings say of them
#'
#' A trial that lacks a value of `conditions` is left out of the analysis: its
#' rating counts as missing, and is kept as `context` for the trials after it.
#'
#' @param codings List of `new_coding()`s, named by argument.
#' @inheritParams apply_coding
#' @inheritParams read_covariates
#' @return `trials`, with the `codings`, and `covariates` over trials: the
#'   matrices `conditions` and `carryover`, in which zero is the average;
#'   `left_out`; `context`; and whether `carryover` was `unknown`.
#' @noRd
add_covariates <- function(trials, data, codings, call, needed = TRUE) {
  if (length(codings) == 0) {
    return(trials)
  }
  coded <- Map(function(coding, arg) {
    used <- needed & (arg != "carryover" | trials$depth[order(trials$row)] > 0)
    apply_coding(coding, data, arg, call, used)[trials$row, , drop = FALSE]
  }, codings, names(codings))
  lacking <- function(arg) {
    if (is.null(coded[[arg]])) FALSE else !is.finite(rowSums(coded[[arg]]))
  }
  left_out <- rep_len(lacking("conditions"), length(trials$row))
  trials$covariates <- c(
    lapply(coded, function(x) replace(x, !is.finite(x), 0)),
    list(
      left_out = left_out, context = ifelse(left_out, trials$rating, NA_real_),
      unknown = lacking("carryover") & trials$depth > 0
    )
  )
  trials$codings <- codings
  trials$rating[left_out] <- NA
  add_baselines(trials)
}
