# What plots and prose may ask of a fit, beyond its tables.

# The arguments that it was fitted with, checked.
fit_settings <- function(fit) fit$settings

# The names of the user's columns, by role.
fit_columns <- function(fit) fit$columns

n_tasks <- function(fit) length(fit$tasks)

# Which terms of `allow_for` a mixed fit has.
kept_terms <- function(fit) fit$terms

# Is a fit's latent scale other than the ratings' own?
has_latent_scale <- function(fit) {
  !is.null(fit[["family"]]) && !is_linear(fit$family)
}

# The rating that all the others lead one to expect in each row of the data.
left_out_ratings <- function(fit) {
  found <- fit$left_out
  expected_rating(fit$family, found$mean, found$variance)[order(fit$trials$row)]
}

# The functions that make a fit, whose names are also its class.
fit_makers <- c(
  "i3_fit", "i3_mixed", "serial_dependence", "pairs_fit", "best_worst_fit",
  "mallows_fit"
)
