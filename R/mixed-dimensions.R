#' Fit each rating scale apart
#'
#' @param data Tibble.
#' @param column String: the column that names the scale.
#' @param fit_one Function from the rows of one scale to their fit.
#' @param matched The user's call.
#' @param call Environment of the function that the user called.
#' @return An `i3_dimensions`.
#' @noRd
fit_dimensions <- function(data, column, fit_one, matched, call) {
  scales <- column_labels(data[[column]], column, call = call)
  rows <- split(seq_len(nrow(data)), scales$index)
  fits <- Map(function(rows, label) {
    in_dimension(label, fit_one(data[rows, ]), call)
  }, rows, label_text(scales$labels))
  structure(
    list(
      format_version = fit_format_version, call = matched, data = data,
      columns = c(fits[[1]]$columns, list(dimension = column)),
      settings = fits[[1]]$settings, dimensions = scales$labels,
      rows = unname(rows), fits = unname(fits)
    ),
    class = c("i3_dimensions", "i3_mixed", "judgr_ratings")
  )
}

# Runs `code`, and names the scale in whatever it has to say.
in_dimension <- function(label, code, call = NULL) {
  again <- function(signal, muffle) {
    function(cause) {
      classes <- grep("^judgr", class(cause), value = TRUE)
      text <- sentence("For {.val {label}}: {conditionMessage(cause)}")
      signal(text, class = classes)
      invokeRestart(muffle)
    }
  }
  withCallingHandlers(code,
    judgr_message = again(rlang::inform, "muffleMessage"),
    judgr_warning = again(rlang::warn, "muffleWarning"),
    judgr_error = function(cause) {
      cli::cli_abort(
        "For the scale {.val {label}}, whose own rows any row number counts:",
        class = grep("^judgr", class(cause), value = TRUE), parent = cause,
        call = call
      )
    }
  )
}

#' One scale of a fit to several
#'
#' With `dimension`, [i3_mixed()] fits each rating scale apart: each has its own
#' terms, lags and variances, and is pulled only by earlier ratings on the same
#' scale. Tables from such a fit have a `dimension` column, and *p* values are
#' not corrected for the number of scales. For what needs a single model, such
#' as emmeans, [vcov()], [i3_plan()] or the plot of a plan or placebo, take one
#' scale out.
#'
#' @param fit A fit from [i3_mixed()] with `dimension`.
#' @param dimension One label from that column.
#' @return The fit to that scale's rows.
#' @examples
#' set.seed(1)
#' trials <- rbind(
#'   cbind(i3_simulate(10, 2, 10), scale = "warm"),
#'   cbind(i3_simulate(10, 2, 10), scale = "able")
#' )
#' fit <- i3_mixed(trials, dimension = scale, h = 1)
#' glance(fit)
#' one_dimension(fit, "warm")
#' @export
one_dimension <- function(fit, dimension) {
  if (!has_dimensions(fit)) {
    abort_judgr(
      "fit", "Expected a fit from {.fn i3_mixed} with {.arg dimension}."
    )
  }
  labels <- label_text(fit$dimensions)
  rlang::check_required(dimension)
  dimension <- check_choice(label_text(dimension), labels, "dimension")
  dimension_fits(fit)[[match(dimension, labels)]]
}

dimension_fits <- function(fit, call = caller_env()) {
  lapply(check_fit(fit, "i3_mixed", call)$fits, check_fit, "i3_mixed", call)
}

#' Make a table from each scale's fit, and stack them
#' @param fit An `i3_dimensions`.
#' @param make Function of one fit and `...`.
#' @param newdata Tibble, or `NULL`. Its rows for each scale are `make`'s second
#'   argument.
#' @return A tibble whose first column is `dimension`, with any notes.
#' @noRd
stack_dimensions <- function(fit, make, ..., newdata = NULL,
                             call = caller_env()) {
  fits <- dimension_fits(fit, call)
  rows <- if (!is.null(newdata)) new_dimension_rows(fit, newdata, call)
  shown <- if (is.null(rows)) seq_along(fits) else which(lengths(rows) > 0)
  labels <- label_text(fit$dimensions)
  tables <- lapply(shown, function(k) {
    in_dimension(labels[[k]], call = call, if (is.null(rows)) {
      make(fits[[k]], ...)
    } else {
      make(fits[[k]], newdata[rows[[k]], ], ...)
    })
  })
  notes <- unlist(Map(function(table, label) {
    sprintf("%s: %s", label, result_notes(table))
  }, tables, labels[shown]))
  sizes <- vapply(tables, nrow, integer(1))
  stacked <- tibble::tibble(
    dimension = vctrs::vec_slice(fit$dimensions, rep(shown, sizes)),
    vctrs::vec_rbind(!!!lapply(tables, function(table) {
      tibble::new_tibble(lapply(table, identity))
    }))
  )
  if (length(notes) > 0) {
    new_result(stacked, "judgr_dimensions", notes)
  } else {
    stacked
  }
}

# The rows of new data that belong to each of a fit's scales.
new_dimension_rows <- function(fit, newdata, call) {
  newdata <- check_data(newdata, "newdata", call)
  column <- find_column(newdata, fit$columns$dimension, "dimension",
    data_arg = "newdata", call = call
  )
  index <- match_labels(newdata[[column]], fit$dimensions)
  if (anyNA(index)) {
    abort_judgr(
      "new_dimension", "The fit has no scale called
       {.val {unique(label_text(newdata[[column]])[is.na(index)])}}.",
      call = call
    )
  }
  unname(split(seq_along(index), factor(index, seq_along(fit$fits))))
}

#' @export
tidy.i3_dimensions <- function(x, ...) {
  stack_dimensions(x, tidy, ...)
}

#' @export
glance.i3_dimensions <- function(x, ...) {
  stack_dimensions(x, glance, ...)
}

#' @export
anova.i3_dimensions <- function(object, ...) {
  check_no_dots(...)
  stack_dimensions(object, stats::anova)
}

#' @export
confint.i3_dimensions <- function(object, ...) {
  stack_dimensions(object, function(fit, ...) {
    tibble::as_tibble(stats::confint(fit, ...), rownames = "term")
  }, ...)
}

#' @export
coef.i3_dimensions <- function(object, ...) {
  lapply(named_fits(object), stats::coef)
}

#' @export
nobs.i3_dimensions <- function(object, ...) {
  sum(vapply(dimension_fits(object), stats::nobs, integer(1)))
}

named_fits <- function(fit) {
  rlang::set_names(dimension_fits(fit), label_text(fit$dimensions))
}
