// A browser may refuse storage, as some do for local files in a private window.
const stored = (key) => {
  try {
    return localStorage.getItem(`ocr-omission:${key}`);
  } catch {
    return null;
  }
};

const store = (key, value) => {
  try {
    localStorage.setItem(`ocr-omission:${key}`, value);
  } catch {
    document.getElementById("not-remembered").hidden = false;
  }
};
