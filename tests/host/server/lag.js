/** Returns a function that runs each piece of work after the lag of its moment, but never before an earlier piece. */
function inOrder(lag) {
  let [last, waiting] = [Promise.resolve(), 0];
  return (work) => {
    if (!waiting && !lag()) return work();
    waiting++;
    const due = new Promise((resolve) => setTimeout(resolve, lag()));
    last = Promise.all([last, due]).then(() => {
      waiting--;
      work();
    });
  };
}

/** Slows one of engine.io's connections as a long line would. `lag` gives the milliseconds each way. */
export function slowDown(connection, lag) {
  const [outward, inward] = [inOrder(lag), inOrder(lag)];
  const [write, emit] = [connection.write.bind(connection), connection.emit.bind(connection)];
  connection.write = (...packet) => outward(() => write(...packet));
  connection.emit = (event, ...details) =>
    ["data", "close"].includes(event) ? inward(() => emit(event, ...details)) : emit(event, ...details);
}
