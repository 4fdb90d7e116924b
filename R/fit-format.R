# The layout of the lists that fits are saved as. A change of layout raises
# this number and adds a migration from the one before.
fit_format_version <- 3L

# What a fit of each class holds, in any format.
fit_parts <- list(
  i3_dimensions = c("dimensions", "rows", "fits"),
  judgr_choices = c("settings", "choices", "terms", "parameters", "score"),
  judgr_ratings = c("settings", "trials", "h", "coefficients", "impression"),
  mallows_fit = c("settings", "tasks"),
  serial_dependence = c("settings", "study", "peaks", "pulls")
)

#' Check the class and format of a fit, and bring it up to the present format
#'
#' @param fit The user's argument.
#' @param makers Character vector: the functions that it may come from, which
#'   are also its classes.
#' @param call Environment of the function that the user called.
#' @return The fit, invisibly.
#' @noRd
check_fit <- function(fit, makers, call = caller_env()) {
  if (!inherits(fit, makers) || !is.list(fit)) {
    abort_judgr(
      "fit",
      "Expected the result of {.or {.fn {makers}}}, not
       {.obj_type_friendly {fit}}.",
      call = call
    )
  }
  version <- fit[["format_version"]]
  if (is.numeric(version) && isTRUE(version > fit_format_version)) {
    abort_judgr("fit", c(
      "This fit was saved by a newer judgr (format {version}).",
      i = "Update judgr to open it."
    ), call = call)
  }
  if (
    !isTRUE(version %in% seq_len(fit_format_version)) ||
      !all(
        fit_parts[[intersect(class(fit), names(fit_parts))[1]]] %in% names(fit)
      )
  ) {
    abort_judgr(
      "fit",
      c(
        "Parts of this fit are missing.",
        i = "Fit it again with {.or {.fn {makers}}}."
      ),
      call = call
    )
  }
  if (version == 1) fit <- from_format_1(fit)
  if (version <= 2) fit <- from_format_2(fit)
  fit$format_version <- fit_format_version
  invisible(fit)
}

check_ratings_fit <- function(fit, makers = c("i3_fit", "i3_mixed"),
                              call = caller_env()) {
  if (has_dimensions(fit)) abort_one_dimension(fit, call)
  check_fit(fit, makers, call)
}

abort_one_dimension <- function(fit, call) {
  abort_judgr("dimensions", c(
    "This needs the fit to one scale, and was given several.",
    i = "Take one out, as in
         {.code one_dimension(fit, {deparse(label_text(fit$dimensions[1]))})}."
  ), call = call)
}

check_mallows_fit <- function(fit, call = caller_env()) {
  check_fit(fit, "mallows_fit", call)
}

from_format_1 <- function(fit) {
  UseMethod("from_format_1")
}

# Format 1 knew no shared error and no camps.
#' @export
from_format_1.mallows_fit <- function(fit) {
  fit$settings[c("shared_error", "camps")] <- list(0, 1L)
  fit
}

# Trials now keep the labels of their runs.
#' @export
from_format_1.judgr_ratings <- function(fit) {
  row <- fit$trials$row
  column <- fit$columns$run
  run <- if (is.null(column)) rep(1L, length(row)) else fit$data[[column]][row]
  fit$trials$runs <- vctrs::vec_unique(run)
  fit$trials$run <- vctrs::vec_match(run, fit$trials$runs)
  fit
}

# Format 1 had no optional terms, stood a missing rating at its plain mean, and
# took the model to be right in its test and intervals. A fit keeps all of that.
#' @export
from_format_1.i3_mixed <- function(fit) {
  fit <- NextMethod()
  fit$settings$allow_for <- "none"
  fit$terms <- character()
  fit$norm <- fit$coefficients[[1]] + fit$stimulus_effect
  fit$missing <- "plain mean"
  fit$level_se <- rep(NA_real_, length(fit$level))
  fit$weight_doubt <- list(
    model = list(covariance = fit$vcov[-(1:2), -(1:2)], df = Inf)
  )
  fit[c(
    optional_terms, "unfitted", "conditions", "carryover", "fixed"
  )] <- list(NULL)
  grid <- fit$tuning$grid
  fit["evidence"] <- list(if (nrow(grid) > 1) {
    best_of_lags(grid$h[-1], pmax(2 * (grid$logLik[-1] - grid$logLik[[1]]), 0))
  })
  fit
}

# Format 2 took ratings as they were, and its norms were the model's alone. A
# trial that was left out had an impression around a level of its person's own.
from_format_2 <- function(fit) {
  if (inherits(fit, "mallows_fit")) fit <- with_minorities(fit)
  if (!inherits(fit, "i3_mixed")) {
    return(fit)
  }
  fit$settings$family <- "gaussian"
  # Each scale's own fit is brought up as it is taken out.
  if (has_dimensions(fit)) {
    return(fit)
  }
  fit$family <- new_family("gaussian")
  norm <- fit$norm + mean(fit$offset)
  fit$saved_norms <- list(estimate = norm, se = fit$stimulus_se, latent = norm)
  fit$tuning$grid$forecast <- NA_real_
  fit <- with_tried_terms(fit)
  fit$approximations <- c(
    if (any(c("scale", "shared_taste") %in% fit$terms)) "products",
    if (!is.null(fit$noise) || !is.null(fit$susceptibility)) "people"
  )
  if (!is.null(fit$scale)) fit$scale$level <- 0
  coding <- fit$trials$codings$conditions
  if (!is.null(coding)) {
    fit$trials$codings$conditions$users <- unname(rbind(
      c(1, coding$centre), cbind(0, diag(coding$spread, length(coding$spread)))
    ))
  }
  # Any value label made a column a factor.
  for (arg in names(fit$trials$codings)) {
    columns <- fit$data[all.vars(fit$trials$codings[[arg]]$terms)]
    fit$trials$codings[[arg]]$like <- lapply(columns, function(x) {
      vctrs::vec_ptype(apply_value_labels(x))
    })
  }
  context <- fit$conditions$context
  if (!is.null(context)) {
    fit$conditions$context$share <- context$sd^2 /
      (context$sd^2 + fit$sd[["error"]]^2)
  }
  fit
}

# Format 2 did not record which optional terms a fit's design allowed.
with_tried_terms <- function(fit) {
  trials <- fit$trials
  ordered <- !isTRUE(trials$unordered)
  possible <- c(
    drift = ordered && max(ratings_by_person(trials)) >= fastest_drift,
    runs = anyDuplicated(sittings(trials)$person) > 0,
    first_trial = ordered && sum(trials$depth == 0) >= 3,
    scale = !any(c("level", "stimulus") %in% fit$held),
    noise = !"level" %in% fit$held
  )
  if (fit$missing == "integrated" && !is.null(fit$evidence)) {
    fit$evidence$allowed <- names(which(possible))
  }
  possible[["noise"]] <- possible[["noise"]] && is.null(fit$conditions)
  if (identical(fit$settings$allow_for, "auto")) {
    fit$tried <- names(which(c(possible, shared_taste = possible[["scale"]])))
  }
  fit
}

has_dimensions <- function(fit) {
  inherits(fit, "i3_dimensions")
}

# A fit with one order looked for camps each time that it was printed.
with_minorities <- function(fit) {
  if (identical(fit$settings$camps, 1L)) {
    for (k in seq_along(fit$tasks)) {
      fit$tasks[[k]]$minority <- find_minority(fit$tasks[[k]]$witnesses)
    }
  }
  fit
}
