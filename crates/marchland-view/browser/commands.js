/**
 * Sends a command from a page, as its tools do, about the server's latest map.
 * It marks the moment as `sent`, and throws a refusal.
 */
export function send(page, command) {
  return page.evaluate(async (command) => {
    const { map } = await (await fetch("state.json")).json();
    performance.mark("sent");
    const response = await fetch("recipe", {
      method: "POST",
      headers: { "content-type": "application/json", authorization: `Bearer ${localStorage.getItem("token")}` },
      body: JSON.stringify({ map, command }),
    });
    const { refusal } = await response.json();
    if (refusal) throw new Error(refusal);
  }, command);
}
