import sirv from "sirv";
import { listen } from "./static-server";

const { url } = await listen(sirv("dist", { dev: true }), Number(process.env.PORT ?? 8080));
console.log(`The lesson is at ${url} (Ctrl+C stops the server)`);
