// The first page: pick a seat, and what the table stands in for.
import { SYSTEMS } from "../systems/index.js";
import { request, session } from "./connection.js";
import { h, icon } from "./ui/dom.js";

const { world, active, system, realSystem, generation } = session;

function seat({ _id, name, role, character, color }) {
  const actor = world.actors.find((candidate) => candidate._id === character);
  const detail = actor ? `plays ${actor.name}` : role === 4 ? "runs the game" : "a second GM";
  const picture = actor ? h("img", { src: actor.img, alt: "" }) : icon("crown");
  return h(
    "a",
    { href: `game.html?user=${_id}`, target: "_blank", style: `--colour: ${color}` },
    picture,
    h("b", {}, name),
    h("small", {}, detail, active.includes(_id) && " (seated)"),
  );
}

const form = document.querySelector("form");
const launch = (reset) =>
  request("launch", { system: form.system.value, generation: Number(form.generation.value), reset });

document.querySelector("#seats").append(...world.users.map(seat));
const systems = {
  ...SYSTEMS,
  ...(realSystem && { [system]: { id: system, title: `${realSystem.title}, the real one` } }),
};
form.system.append(...Object.values(systems).map(({ id, title }) => h("option", { value: id }, title)));
form.system.value = system;
form.generation.value = generation;
form.onchange = () => launch(false);
form.querySelector("button").onclick = () =>
  confirm("Throw away this world and start it afresh?") && launch(true);
