var d={render({model:e,el:n}){n.textContent="Waiting for the kernel to bring this table back…",e.send({missed:"bundle"})}};export{d as default};
