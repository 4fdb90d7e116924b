#' Check ratings, fit a model to them, and voice any doubt about the result
#'
#' @param class String: `"i3_fit"` or `"i3_mixed"`.
#' @param data The user's argument.
#' @param selections List of quosures, named by role.
#' @param settings List of the other arguments, checked.
#' @param formulas List of the user's formulas, named by argument.
#' @param matched The user's call, from `match.call()`.
#' @param call Environment of the function that the user called.
#' @noRd
fit_ratings <- function(class, data, selections, settings, matched,
                        formulas = list(), call = caller_env()) {
  data <- check_data(data, call = call)
  columns <- rating_columns(data, selections[names(selections) != "groups"],
    call = call
  )
  if (!is.null(selections$groups)) {
    settings$groups <- group_columns(data, selections$groups, columns, call)
  }
  for (arg in names(formulas)) {
    formulas[arg] <- list(check_formula(
      formulas[[arg]], data, arg, call, c(columns$participant, columns$stimulus)
    ))
    settings[[arg]] <- bare_formula(formulas[[arg]])
    if (rlang::is_formula(matched[[arg]])) matched[[arg]] <- settings[[arg]]
  }
  dimension <- columns$dimension
  columns$dimension <- NULL
  fit_rows <- function(data) {
    trials <- read_trials(data, columns, call)
    if (any(settings$h > 0)) check_not_screens(trials, call)
    check_on_scale(trials, settings$range, columns$rating, call)
    if (is.null(settings$range)) check_no_wrap(trials, columns$rating, call)
    if (is.null(columns$trial) && all(settings$h == 0)) trials$unordered <- TRUE
    check_ratings_vary(trials, columns$rating, call)
    trials <- read_covariates(trials, data, formulas, call)
    check_ratings_vary(trials, columns$rating, call)
    trials <- add_groups(trials, data, settings$groups, call)
    check_groups(trials, call)
    fit <- new_ratings_fit(class, trials, settings, call)
    fit[c("call", "data", "columns")] <- list(matched, data, columns)
    signal_ratings_doubts(fit)
    fit
  }
  if (is.null(dimension)) {
    return(fit_rows(data))
  }
  fit_dimensions(data, dimension, fit_rows, matched, call)
}

#' Fit coded trials. The result lacks only the user's call, data and columns.
#' @param trials List from `new_trials()`.
#' @param inference Flag: are standard errors and tests wanted?
#' @inheritParams fit_ratings
#' @noRd
new_ratings_fit <- function(class, trials, settings, call, inference = TRUE) {
  fit <- structure(
    list(
      format_version = fit_format_version, settings = settings, trials = trials
    ),
    class = c(class, "judgr_ratings")
  )
  add_estimates(fit, call, inference)
}

add_estimates <- function(fit, call, inference) {
  UseMethod("add_estimates")
}

#' @export
add_estimates.i3_fit <- function(fit, call, inference) {
  parts <- estimate_i3(fit$trials, fit$settings, call)
  fit[names(parts)] <- parts
  fit
}

#' @export
add_estimates.i3_mixed <- function(fit, call, inference) {
  parts <- estimate_mixed(fit$trials, fit$settings, call, inference)
  fit[names(parts)] <- parts
  if (!is.null(fit$scale)) fit$scale$overall <- overall_scales(fit)
  anchor_impressions(fit)
}

# The name of the function that made a fit.
ratings_model <- function(fit) {
  intersect(class(fit), c("i3_fit", "i3_mixed"))
}

#' Check the settings that both rating models have
#' @param h,tolerance,max_iterations The user's arguments.
#' @inheritParams fit_ratings
#' @noRd
ratings_settings <- function(h, tolerance, max_iterations,
                             call = caller_env()) {
  h <- check_number(h, 0, max_lags, whole = TRUE, several = TRUE, call = call)
  list(
    h = sort(unique(h)),
    tolerance = check_number(tolerance, 0, 1, open = TRUE, call = call),
    max_iterations = check_number(max_iterations, 1, 1e6,
      whole = TRUE, call = call
    )
  )
}

#' Fit again with some arguments changed
#'
#' The fit carries its own data, so this works after the original data frame
#' has changed or gone.
#'
#' @param object A fit from [i3_fit()] or [i3_mixed()].
#' @param ... Named arguments of the function that made the fit.
#' @return A new fit of the same class.
#' @examples
#' fit <- i3_fit(sim_morality)
#' update(fit, h = 1, ridge = 3)
#' @export
update.judgr_ratings <- function(object, ...) {
  object <- check_fit(object, c("i3_fit", "i3_mixed"))
  changes <- rlang::enquos(...)
  if (!rlang::is_named2(changes)) {
    abort_judgr("argument", "Name each change, as in {.code h = 2}.")
  }
  arguments <- c(
    list(data = rlang::quo(object$data)), object$columns, object$settings
  )
  check_order_known(object, changes)
  formulas <- intersect(names(arguments), c("conditions", "carryover"))
  arguments[formulas] <- lapply(
    arguments[formulas], rlang::new_quosure, rlang::caller_env()
  )
  arguments[names(changes)] <- changes
  fit <- rlang::eval_tidy(rlang::call2(ratings_model(object), !!!arguments))
  written <- lapply(changes, function(change) {
    expr <- rlang::quo_get_expr(change)
    if (rlang::is_formula(expr)) bare_formula(expr) else expr
  })
  fit$call <- rlang::call_modify(object$call, !!!written)
  fit
}

# Rows that were taken as unordered are in order only if the user says so.
check_order_known <- function(fit, changes, call = caller_env()) {
  unordered <- is.null(fit$columns$trial) && all(fit$settings$h == 0)
  lagged <- any(rlang::eval_tidy(changes[["h"]]) != 0, na.rm = TRUE)
  if (unordered && lagged && !"trial" %in% names(changes)) {
    abort_judgr("column", c(
      "Lags need the order of the trials, which this fit did not have.",
      i = "Name its column in {.arg trial}, or add {.code trial = NULL} if the
           rows are in that order."
    ), call = call)
  }
}
