document.getElementById("full-screen").addEventListener("click", () => document.getElementById("wall").requestFullscreen());
