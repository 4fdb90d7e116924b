# What fitted conditions and groups add to trials and to cells.

#' What the conditions add to each trial's impression
#' @param parts List from `condition_parts()`.
#' @param units List over some sides of each trial's place in the fit, or `NA`.
#' @inheritParams mixed_study
#' @noRd
condition_shift <- function(parts, trials, units) {
  if (is.null(parts)) {
    return(0)
  }
  slopes <- Reduce(`+`, Map(unit_slopes, list(parts), names(units), units))
  drop(trials$covariates$conditions %*% parts$effects) +
    rowSums(neutral_columns(trials) * slopes)
}

unit_slopes <- function(parts, side, index) {
  slopes <- parts$slopes[[side]]$estimates[index, , drop = FALSE]
  replace(slopes, is.na(slopes), 0)
}

# Each trial's unit on the sides that no unit of `inner` straddles.
trial_units <- function(trials, inner) {
  lapply(outer_units(trials, inner), `[`, side_index(trials, inner))
}

#' What a fit keeps of its groups
#' @param spread Number: the unit of the latent scale.
#' @inheritParams fit_model
#' @return `NULL`, or for each group: the side that it is `over`, each level's
#'   `effect`, and their `sd`.
#' @noRd
group_parts <- function(model, study, spread) {
  if (!is.null(study$groups)) {
    Map(function(group, side) {
      list(
        over = group$over, effect = spread * posterior_of(model, study, side),
        sd = spread * sqrt(variance_of(model, side)[[1]])
      )
    }, study$groups, names(study$groups))
  }
}

#' What groups add to some trials, beyond their level and stimulus effect
#' @param groups List from `group_parts()`.
#' @param units List over sides of each trial's place in the fit, or `NA`.
#' @noRd
group_shift <- function(groups, units) {
  Reduce(`+`, Map(function(group, side) {
    counted <- if (!is.na(group$over)) !is.na(units[[group$over]]) else FALSE
    pick(group$effect, units[[side]] %||% NA_integer_, 0) * !counted
  }, groups, names(groups)), 0)
}

# The variance of the groups that are over some sides; `NA` is for the others.
group_variance <- function(fit, over) {
  sum(vapply(fit$groups, function(x) x$sd^2 * x$over %in% over, double(1)))
}

#' What the groups' own effects add to each cell
#' @inheritParams group_shift
#' @inheritParams mixed_study
#' @noRd
cell_groups <- function(groups, trials) {
  groups <- Filter(function(group) !group$over %in% "person", groups)
  groups <- lapply(groups, replace, "over", NA)
  group_shift(groups, outer_units(trials, "cell"))
}

# What conditions and groups add to each impression, beyond level and stimulus.
design_by_cell <- function(fit) {
  shift <- group_shift(fit[["groups"]], outer_units(fit$trials, "cell"))
  rep_len((fit[["conditions"]]$by_cell %||% 0) + shift, length(fit$impression))
}
