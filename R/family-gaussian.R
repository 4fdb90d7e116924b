# The rating is the latent value.
gaussian_family <- list(
  linear = TRUE, name = "linear",
  start = function(rating) new_family("gaussian"),
  bounds = function(family, rating) cbind(lower = rating, upper = rating),
  method = function(family) {
    "Ratings were treated as an interval scale, with normal errors."
  }
)
