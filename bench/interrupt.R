# Seconds from a real interrupt signal until R has control again, at worst over
# several moments of each long call: Rscript bench/interrupt.R
calls <- list(
  "i3_fit, a million trials" = quote({
    data <- i3_simulate(50, 4, 5000)
    function() i3_fit(data, h = 1:30)
  }),
  "i3_mixed, 1,500 stimuli" = quote({
    data <- i3_simulate(1500, 2, 10)
    function() i3_mixed(data)
  }),
  "mallows_fit, 100 x 1,000" = quote({
    data <- mallows_simulate(100, 1000, theta = 0.02)
    function() mallows_fit(data)
  }),
  "mallows_fit, 10 x 100,000" = quote({
    data <- mallows_simulate(10, 1e5, theta = 0.1)
    function() mallows_fit(data)
  }),
  "Kemeny, 400 items" = quote({
    data <- mallows_simulate(400, 20, theta = 0.001)
    function() aggregate_rankings(data, "kemeny")
  })
)

child <- callr::r_session$new()
delay <- function(moment) {
  child$call(function() {
    tryCatch(repeat get("work")(), interrupt = function(signal) Sys.time())
  })
  Sys.sleep(moment)
  sent <- Sys.time()
  child$interrupt()
  child$poll_process(-1)
  as.double(child$read()$result - sent, units = "secs")
}
worst <- vapply(calls, function(prepare) {
  child$run(function(prepare) {
    library(judgr)
    assign("work", eval(prepare), globalenv())
  }, list(as.expression(prepare)))
  max(vapply(c(0.3, 0.7, 1.3, 2.1, 3.4, 5.5), delay, double(1)))
}, double(1))
print(cbind(seconds = round(worst, 2)))
child$close()
