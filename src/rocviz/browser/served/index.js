// What the served page has that an exported one lacks: the link to Python, and the upload form.
import { Connection } from "./connection.js";
import { UploadForm } from "./form.js";

const connection = new Connection();
const form = /** @type {HTMLElement | null} */ (document.querySelector("[data-own-data][data-served]"));
if (form) new UploadForm(form, connection);
