export async function chat(tour) {
  for (const message of [...tour.messages])
    await tour.read(`${message.flags["referee-kit"]?.kind ?? "plain"} card`, message);
}
