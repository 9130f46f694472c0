-- Sends each line of a file once, as a POST: the path, a space, then the body. Prints "finished" after the last reply.
local requests, sent, answered = {}, 0, 0
local idle = nil

function init(arguments)
  for line in io.lines(arguments[1]) do
    local path, body = line:match("^(%S+) (.*)$")
    requests[#requests + 1] = wrk.format("POST", path, nil, body)
  end
  -- Half a request keeps a connection quiet once there is nothing left to send.
  idle = "POST /"
end

function request()
  sent = sent + 1
  -- wrk calls this once before the run, to check the script.
  return requests[math.max(sent - 1, 1)] or idle
end

function response()
  answered = answered + 1
  if answered == #requests then
    print("finished")
    io.stdout:flush()
  end
end
