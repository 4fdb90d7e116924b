# How the cost of the rating models grows with ten times the data, at their
# default settings: Rscript bench/scale-ratings.R [pattern]
source("bench/timing.R")

# Each size is stimuli, passes and people.
growth <- function(model, what, small, large) {
  average(paste0(model, ", ten times the ", what), 1, function() {
    costs <- lapply(list(small, large), function(size) {
      cost(do.call(judgr::i3_simulate, as.list(size)), model = model)[1:2]
    })
    c(costs[[2]], times = costs[[2]] / costs[[1]])
  })
}

growth("i3_fit", "people", c(50, 4, 200), c(50, 4, 2000))
growth("i3_fit", "stimuli", c(50, 4, 200), c(500, 4, 200))
growth("i3_mixed", "people", c(50, 4, 50), c(50, 4, 500))
growth("i3_mixed", "stimuli, once", c(200, 1, 50), c(2000, 1, 50))
growth("i3_mixed", "stimuli, twice", c(300, 2, 20), c(3000, 2, 20))
growth("i3_mixed", "passes", c(50, 4, 20), c(50, 40, 20))

average("A tuned i3_fit on a million trials", 1, function() {
  cost(judgr::i3_simulate(50, 4, 5000), model = "i3_fit")
})
